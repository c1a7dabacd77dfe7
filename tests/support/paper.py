"""Asking for documents, and reading them back with poppler."""

import html
import io
import re
import subprocess
import time
from dataclasses import dataclass
from functools import cached_property
from urllib.parse import urlsplit

import zxingcpp
from PIL import Image
from pypdf import PdfReader

LETTER, LETTER_SIDEWAYS, A4 = (612, 792), (792, 612), (595, 842)
AWKWARD_TEAMS = [
    ("María Guadalupe Hernández-Villaseñor", "Bartholomew Featherstonehaugh III", None),
    ("Jiří Dvořák", "Zdeňka Křížová", None),
    ("Łucja Żółtek", "Renée Thibodeaux", "The Fighting Armadillos of the Greater Lavaca County Volunteer Fire Brigade"),
]
WORD = re.compile(r'<word xMin="([-\d.]+)" yMin="([-\d.]+)" xMax="([-\d.]+)" yMax="([-\d.]+)">(.*?)</word>')


@dataclass(frozen=True)
class Word:
    text: str
    left: float
    top: float
    right: float
    bottom: float


class Pdf:
    def __init__(self, content):
        self.content = content

    def _poppler(self, *command):
        finished = subprocess.run(command, input=self.content, capture_output=True, check=True)
        assert finished.stderr == b""
        return finished.stdout

    @cached_property
    def lines(self):
        """Of each page, top to bottom, with single spaces."""
        pages = self._poppler("pdftotext", "-layout", "-", "-").decode().split("\f")[:-1]
        return [[" ".join(line.split()) for line in page.splitlines() if line.strip()] for page in pages]

    @cached_property
    def pages(self):
        """The text of each, in the order that it was drawn, which keeps a wrapped name together."""
        pages = self._poppler("pdftotext", "-raw", "-", "-").decode().split("\f")[:-1]
        return [" ".join(page.split()) for page in pages]

    @property
    def text(self):
        return " ".join(self.pages)

    @cached_property
    def words(self):
        pages = self._poppler("pdftotext", "-bbox", "-", "-").decode().split("<page ")[1:]
        return [[Word(html.unescape(text), *map(float, box)) for *box, text in WORD.findall(page)] for page in pages]

    @property
    def sizes(self):
        pages = PdfReader(io.BytesIO(self.content)).pages
        return [(round(page.mediabox.width), round(page.mediabox.height)) for page in pages]

    @property
    def typefaces(self):
        return set(re.findall(r"^[A-Z]{6}\+(\w+)", self._poppler("pdffonts", "-").decode(), re.MULTILINE))

    def picture(self, page=1, dpi=150):
        pixels = self._poppler("pdftoppm", "-r", str(dpi), "-f", str(page), "-l", str(page), "-")
        return Image.open(io.BytesIO(pixels))

    def qr_codes(self, page=1):
        """As a camera would see them at 150 dpi, in reading order."""
        found = zxingcpp.read_barcodes(self.picture(page), formats=zxingcpp.BarcodeFormat.QRCode)
        found = sorted(found, key=lambda code: (code.position.top_left.y // 100, code.position.top_left.x))
        return [code.text for code in found]


def path_of(url):
    return urlsplit(url).path


def id_of(job):
    return job["url"].split("/")[-2]


def ask(event, kind, **options):
    return event.api.post(f"{event.path}/documents/", {"kind": kind, **options})


def wait_for(api, job, *statuses, seconds=120, pause=0.02):
    deadline = time.monotonic() + seconds
    while (job := api.get(path_of(job["url"])))["status"] not in statuses:
        assert job["status"] != "failed", job["error"]
        assert time.monotonic() < deadline, job
        time.sleep(pause)
    return job


def collect(api, job):
    """In this process there is no worker, so the job is run here."""
    if api.port is None:
        # Imported late, so that the benchmark can use this module without setting Django up.
        from sevenmarks.jobs.running import run_job

        run_job(id_of(job))
    return Pdf(api.send("GET", path_of(wait_for(api, job, "done")["file"])).body)


def printed(event, kind, **options):
    return collect(event.api, ask(event, kind, **options))


def printed_blank(api, kind, **options):
    return collect(api, api.post("/documents/", {"kind": kind, **options}))


def enter_awkward_teams(event):
    for first, second, name in AWKWARD_TEAMS:
        event.enter(first, second, name=name)
    return event


def picture(size=(400, 200), colour="red", form="PNG"):
    file = io.BytesIO()
    Image.new("RGB", size, colour).save(file, form)
    return file.getvalue()
