"""The steps that every turn and every activation share."""
