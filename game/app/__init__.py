"""The window loop and the frame: events in, ticks, pictures out."""
