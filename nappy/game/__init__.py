"""State, orders, dice, log and history. Knows no particular game."""
