"""What a campaign of the club's own adds to any game on a table."""
