"""What the screen of every game has."""
