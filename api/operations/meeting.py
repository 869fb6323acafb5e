"""Ways to find a game: invitations, rematches and quick matches."""
