"""Where courses come from: files and generators."""
