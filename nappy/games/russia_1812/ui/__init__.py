"""What 1812 adds to the screen of any game on a table."""
