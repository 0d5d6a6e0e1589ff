"""What 1812 adds to any game on a table."""
