"""The ways on that are not jumps from a floor: one file for each, and a row in `table`."""
