"""A small 3D engine. It knows nothing of obbies."""
