"""The editor of area maps and hex maps."""
