"""What each entry needs to make the cut: working it out, and reading what was worked out."""
