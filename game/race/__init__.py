"""Racing: rounds, rivals and the wire. It draws nothing, and loads only when it is used."""
