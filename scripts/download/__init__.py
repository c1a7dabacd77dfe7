"""Building the downloads. The folders beside these modules hold what goes into them as it is."""
