"""Widgets, and their layout into overlay quads."""
