"""Shader sources, read through importlib.resources."""
