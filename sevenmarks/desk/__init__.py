"""The director’s pages."""
