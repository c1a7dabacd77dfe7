"""Brackets for the screen and for paper: `boxes` says what is shown, and `layout` where it goes."""
