"""Mason-Dixon 1944: Alan R. Arvold's race for the Bomb. Rule numbers are those of his article."""
