"""Version 1 of the API. Routes and fields are only ever added."""
