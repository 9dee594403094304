"""What a state looks and sounds like."""
