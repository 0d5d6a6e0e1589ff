"""One folder a game, found by its `manifest.py`. None imports another."""
