"""Who played what: a log folded into moves, rounds and statistics. It judges nothing again. Internal."""
