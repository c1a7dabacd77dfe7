"""Starting the server on a director's laptop: Windows, macOS or Linux."""
