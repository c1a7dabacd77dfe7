"""Plumbing for requests: who may open what, forms, errors, throttling, live pages and addresses."""
