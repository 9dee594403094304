"""Finds a winning run by playing the real simulation. Start reading at `solve`."""
