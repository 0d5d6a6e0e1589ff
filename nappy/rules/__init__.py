"""One folder a game. None imports another."""
