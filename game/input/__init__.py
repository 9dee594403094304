"""From keys, pads and fingers to what the player means."""
