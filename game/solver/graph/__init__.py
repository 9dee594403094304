"""The graph: where the player can stand, what joins those spots, and how far each is from a goal."""
