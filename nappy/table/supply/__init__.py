"""Chains of depots, their ranges, and who is within them."""
