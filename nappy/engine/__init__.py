"""State, pieces, orders, dice, log, history and secrecy, for any game."""
