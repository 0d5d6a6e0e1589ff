"""The screen of any game on a measured table."""
