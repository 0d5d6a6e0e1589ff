"""Maps of areas and of hexes: who borders whom, how hexes are numbered, and tracing through them."""
