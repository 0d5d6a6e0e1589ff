"""The Civil War classroom game: fifteen turns for two teams and their umpires."""
