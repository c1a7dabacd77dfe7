"""The site, by audience: the desk, phones, the hall, the API and the printer."""
