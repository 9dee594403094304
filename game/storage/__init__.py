"""What outlives a run: the data folder, the save and the settings."""
