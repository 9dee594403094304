"""Blockbound, a 3D obstacle-course platformer."""

__version__ = "1.0.0"
