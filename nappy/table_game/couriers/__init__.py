"""Written orders and reports on their way."""
