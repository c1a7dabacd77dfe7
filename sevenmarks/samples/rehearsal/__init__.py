"""Playing a practice tournament against a running server, through the API alone."""
