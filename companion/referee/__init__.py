"""What happened, and the rules, to verdicts and questions. Internal."""
