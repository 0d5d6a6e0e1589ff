"""Free play on any area or hex map."""
