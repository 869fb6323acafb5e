"""The live tables of a round, for those who referee them."""
