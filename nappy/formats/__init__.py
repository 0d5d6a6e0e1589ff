"""Files: saved games, maps, rosters and orders."""
