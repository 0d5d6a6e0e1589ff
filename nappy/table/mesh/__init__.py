"""A table cut into patches, and the straight lines between their corners."""
