"""An event's file, out through the API and back."""

from django.core.files.uploadedfile import SimpleUploadedFile
from django.test.client import BOUNDARY, MULTIPART_CONTENT, encode_multipart


def export(event):
    return event.api.send("GET", f"{event.path}/export/").body


def open_file(api, content, **fields):
    body = encode_multipart(BOUNDARY, {"file": SimpleUploadedFile("event", content), **fields})
    return api.send("POST", "/tournaments/import/", body, MULTIPART_CONTENT)
