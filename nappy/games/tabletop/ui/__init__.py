"""The guide to a new campaign, and what a campaign adds to the table's screen."""
