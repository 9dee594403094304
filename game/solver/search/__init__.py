"""The search: plays the real simulation, led by the graph, until a run reaches its goals."""
