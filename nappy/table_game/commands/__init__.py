"""Players, their commanders, and what each commander knows."""
