"""A World at War's fronts."""
