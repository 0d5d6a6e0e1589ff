"""The measured tabletop: terrain, roads, distance and range."""
