"""Maps as GeoJSON."""
