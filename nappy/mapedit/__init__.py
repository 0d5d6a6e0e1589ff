"""Drawing and correcting a map. Each edit takes a map and gives a new one."""
