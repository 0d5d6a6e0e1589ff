"""Axis & Allies Europe, with house rules for American neutrality and Lend-Lease."""
