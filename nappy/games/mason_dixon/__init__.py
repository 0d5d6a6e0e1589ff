"""Mason-Dixon 1944."""
