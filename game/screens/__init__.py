"""One file a screen: layout and wiring, and no rules."""
