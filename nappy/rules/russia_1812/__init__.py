"""Snappy Nappy: The Russian Conflagration of 1812, by Russ Lockwood."""
