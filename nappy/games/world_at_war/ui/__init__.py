"""The screen of A World at War: the board of fronts, the line for an op, and the panels."""
