"""The panels and tools of Mason-Dixon 1944."""
