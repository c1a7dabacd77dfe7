"""Setting an event up: its plan, its partnerships, and using it again."""
