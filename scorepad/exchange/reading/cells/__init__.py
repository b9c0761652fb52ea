"""What one cell says: a heading, a number or a date."""
