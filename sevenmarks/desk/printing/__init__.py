"""Ordering documents, and waiting for them."""
