"""Your own campaign: any sides, on any measured table."""
