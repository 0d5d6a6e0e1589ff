"""Snappy Nappy's campaign of 1812."""
