"""The lesson and practice rounds: play on screen, judged by the strict engine. Pure, and apart from tonight's game."""
