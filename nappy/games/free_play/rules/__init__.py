"""Free play: sides, pieces, sources and lines of supply on any area or hex map, with no other rules."""
