"""An event as spreadsheets."""
