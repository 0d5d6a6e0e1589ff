"""The Civil War, a classroom game."""
