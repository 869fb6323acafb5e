"""What a player is told of."""
