"""The pages that players open at the table."""
