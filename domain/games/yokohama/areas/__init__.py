"""The area actions that ask the player to choose."""
