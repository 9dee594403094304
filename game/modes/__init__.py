"""The HUD, wording and touch layout of each style of game."""
