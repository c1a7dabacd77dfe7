"""A club's seasons: their public pages, their desk pages and their printed standings."""
