"""The program around the game: command line, screens, input and storage."""
