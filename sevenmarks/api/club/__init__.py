"""What outlasts any one event."""
