"""What each feature keeps in the saved game. These import nothing of the rules."""
