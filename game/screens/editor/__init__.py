"""The editor's screen: its panels, its keys and its view of the draft."""
