"""Teams: entering them, their money, and whatever befalls them."""
