"""For those who make the models: rendering, training and benchmarks. Only the commands and the demo import it."""
