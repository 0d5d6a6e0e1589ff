"""What drawing a table and drawing areas share."""
