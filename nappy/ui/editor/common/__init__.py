"""What the two editors share."""
