"""Looking back at a record: its moves in words, its highlights and its mistakes. It judges nothing again. Internal."""
