"""One way to call the API, whether in this process or on a running server."""

import http.client
import json
from copy import copy
from dataclasses import dataclass

from django.test import Client
from django.test.client import BOUNDARY, MULTIPART_CONTENT, ClientHandler


@dataclass
class Reply:
    status: int
    body: bytes
    headers: dict

    @property
    def json(self):
        return json.loads(self.body)

    @property
    def refusal(self):
        return self.status, self.json.get("code")


class Api:
    """With a `port` it talks to a real server on loopback. Paths but /api/ and /e/ are under /api/v1."""

    def __init__(self, authorization=None, port=None):
        self.authorization, self.port = authorization, port
        self.handler = ClientHandler(enforce_csrf_checks=False)

    def using(self, authorization):
        other = copy(self)
        other.authorization = authorization
        return other

    def connect(self):
        return http.client.HTTPConnection("127.0.0.1", self.port, timeout=60)

    def send(self, method, path, body=b"", content_type="application/json", headers=None):
        path = path if path.startswith(("/api/", "/e/")) else f"/api/v1{path}"
        headers = {**({"Authorization": self.authorization} if self.authorization else {}), **(headers or {})}
        if self.port is None:
            # A new client has no cookies, but would load all the middleware again.
            client = Client()
            client.handler = self.handler
            response = client.generic(method, path, body, content_type, headers=headers)
            return Reply(response.status_code, response.getvalue(), {k.lower(): v for k, v in response.headers.items()})
        connection = self.connect()
        try:
            connection.request(method, path, body, {"Content-Type": content_type, **headers})
            response = connection.getresponse()
            return Reply(response.status, response.read(), {k.lower(): v for k, v in response.getheaders()})
        finally:
            connection.close()

    def attempt(self, path, data=None, method="POST"):
        return self.send(method, path, json.dumps({} if data is None else data).encode())

    def post(self, path, data=None, method="POST"):
        return self._succeeded(self.attempt(path, data, method))

    def get(self, path):
        return self._succeeded(self.send("GET", path))

    def listing(self, path):
        page = self.get(path)
        return page["results"] + (self.listing(page["next"][page["next"].index("/api/") :]) if page["next"] else [])

    def upload(self, path, content, name="teams.csv"):
        """Encoded by hand, since Django's encoder needs settings, which a benchmark does not have."""
        head = f'--{BOUNDARY}\r\nContent-Disposition: form-data; name="file"; filename="{name}"\r\n\r\n'
        body = head.encode() + content + f"\r\n--{BOUNDARY}--\r\n".encode()
        return self.send("POST", path, body, MULTIPART_CONTENT)

    @staticmethod
    def _succeeded(reply):
        assert 200 <= reply.status < 300, (reply.status, reply.body[:500])
        return reply.json
