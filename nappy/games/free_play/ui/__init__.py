"""Free play in the window."""
