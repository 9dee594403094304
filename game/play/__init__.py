"""Games, runs and players, with no widgets and no window."""
