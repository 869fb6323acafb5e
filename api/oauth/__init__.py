"""OAuth for apps: the routes that its RFCs define."""
