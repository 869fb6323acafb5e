"""The rules for ratings, clocks and standings that a match or a tournament follows.

Its first event names its policy, so a correction of these rules leaves what is stored as it was.
"""

FIRST_POLICY = 1
"""What an event that names no policy follows."""

POLICY = 2
"""What a new match or tournament follows."""
