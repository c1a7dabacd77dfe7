"""Every read, each in a fixed number of SQL queries. Pages, the API and paper all show these same values."""
