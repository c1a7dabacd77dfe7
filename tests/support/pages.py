"""Reading and posting the server's pages without a browser."""

import html
import re

from django.urls import reverse


def desk_url(name, event, *arguments):
    return reverse(f"desk:{name}", args=[event.slug, *arguments])


def hall_url(name, event, *arguments):
    return reverse(f"hall:{name}", args=[event.slug, *arguments])


def words(response):
    """The page as it reads, with single spaces."""
    assert response.content, "A redirect has no words, so nothing could be found in it."
    return " ".join(html.unescape(re.sub(r"<[^>]+>", " ", response.content.decode())).split())


def hidden_fields(response):
    """The last of each name, which is the form that the page opened at."""
    tags = re.findall(r'<input type="hidden" name="([^"]+)"(?: value="([^"]*)")?', response.content.decode())
    return {name: html.unescape(value) for name, value in tags}
