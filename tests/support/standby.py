"""A laptop's desk over real HTTP, and pairing two of them."""

import re
from http.cookiejar import CookieJar
from urllib.parse import urlencode
from urllib.request import HTTPCookieProcessor, ProxyHandler, build_opener

from tests.support.workers import wait_until

ACCOUNT = {"name": "director", "username": "director", "password": "double six wins"}


class Desk:
    def __init__(self, server):
        self.server, self.address = server, f"http://127.0.0.1:{server.port}"
        self.opener = build_opener(ProxyHandler({}), HTTPCookieProcessor(CookieJar()))

    def get(self, path, form=None):
        with self.opener.open(self.address + path, form and urlencode(form).encode(), timeout=60) as page:
            return page.read().decode()

    def press(self, page, action=None, **form):
        token = re.search(r'name="csrfmiddlewaretoken" value="(\w+)"', self.get(page))[1]
        return self.get(action or page, {"csrfmiddlewaretoken": token, **form})

    def create_first_account(self):
        self.press(re.search(r"/desk/first/\w+/", self.server.output)[0], **ACCOUNT)
        return self

    def sign_in(self):
        self.press("/desk/sign-in/", **ACCOUNT)

    def shows(self, path, words):
        try:
            return words in self.get(path)
        except OSError:
            return False

    def stand_by_for(self, first, slug):
        backups = f"/desk/{slug}/setup/backups/"
        first.press(backups, f"/desk/{slug}/setup/standby/")
        link = re.search(r"<code>(127[^<]+)</code>", first.get(backups))[1]
        assert "copy is up to date" in self.press("/desk/standby/", link=link.lower())

    def take_over(self):
        self.press("/desk/standby/", take_over="")
        wait_until(lambda: self.shows("/desk/standby/", "This laptop is in charge"))
