"""What a result for a tournament's table would change."""
