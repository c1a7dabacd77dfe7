import re
from unittest.mock import patch

import pytest
from django.test import Client

from tests.support.pages import words

pytestmark = pytest.mark.django_db
BACK = "http://testserver/desk/new/"


def ways_on(reply):
    return re.findall(r'<a class="button[^"]*" href="([^"]*)">([^<]*)', reply.content.decode())


def test_reopening_the_address_behind_a_button_is_explained(client):
    reply = client.get("/desk/sign-out/")
    assert (reply.status_code, reply["Allow"]) == (405, "POST, OPTIONS")
    assert "Nothing was done" in words(reply)
    assert ways_on(reply) == [("/desk/", "Go to the desk")]


def test_a_stale_form_leads_back_to_its_page():
    reply = Client(enforce_csrf_checks=True).post("/desk/new/", headers={"Host": "testserver", "Referer": BACK})
    assert ways_on(reply) == [(BACK, "Back to your last page"), ("/desk/", "Go to the desk")]


def test_a_missing_page_leads_back_only_within_this_site(client):
    reply = client.get("/nothing/", headers={"Host": "testserver", "Referer": "http://elsewhere.test/"})
    assert ways_on(reply) == [("/", "Go to the front page")]


def test_a_page_that_failed_can_be_tried_again():
    with patch("sevenmarks.hall.views.public_tournaments", side_effect=RuntimeError):
        reply = Client(raise_request_exception=False).get("/?from=poster")
    assert ways_on(reply) == [("/?from=poster", "Try again"), ("/", "Go to the front page")]
