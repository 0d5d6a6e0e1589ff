"""The Civil War classroom game in the window."""
