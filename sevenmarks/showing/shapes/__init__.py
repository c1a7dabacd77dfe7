"""The JSON that both the API and a phone’s page give."""
