"""An event’s plan, and using it again."""
