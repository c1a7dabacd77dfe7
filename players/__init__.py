"""People, who outlast any one event: accounts, clubs, their rosters, and reading entry lists."""
