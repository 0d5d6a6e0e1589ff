"""Drawing and correcting a map. Each edit takes a tabletop and gives a new one."""
