"""Blockbound, a 3D obstacle-course platformer."""

__version__ = "1.0.0"

# The keys of `game.play.games.GAMES`, for the usage and the crash log, which load before any package.
GAME_NAMES = "endless", "spinner", "lava", "tower", "random", "daily", "playground"
