"""The command line: arguments, commands, headless play and the benchmark."""
