"""What any game on a measured table shares."""
