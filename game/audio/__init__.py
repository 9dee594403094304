"""What a run sounds like."""
