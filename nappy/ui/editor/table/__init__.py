"""The editor of measured tables."""
