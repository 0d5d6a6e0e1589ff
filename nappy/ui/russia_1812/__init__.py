"""The tools and panels of Russia 1812."""
