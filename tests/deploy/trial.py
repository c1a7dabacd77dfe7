"""Build the image, bring the stack up, and play an event through Caddy over https.

Given a folder, it keeps the bare root there for the next time.
"""

import os
import pickle
import signal
import ssl
import subprocess
import sys
import tempfile
from http.client import HTTPConnection, HTTPSConnection
from pathlib import Path

from tests.deploy.image import base_root, build
from tests.deploy.stack import DOMAIN, REPLICAS, Stack
from tests.support.clients import Api
from tests.support.events import A, Event, sheet
from tests.support.metrics import metrics_at
from tests.support.paper import printed
from tests.support.workers import wait_until


def expect(what, found, wanted):
    print(f"{'ok' if found == wanted else f'FAILED, with {found!r}'}: {what}", flush=True)
    assert found == wanted


def get(connection, path):
    connection.request("GET", path)
    reply = connection.getresponse()
    return reply, reply.read()


def play(stack):
    class SecureApi(Api):
        def connect(self):
            return HTTPSConnection(DOMAIN, timeout=60, context=ssl.create_default_context(cafile=stack.authority))

    def sevenmarks(*arguments):
        command = stack.in_container("worker", "sevenmarks", *arguments)
        return subprocess.run(command, capture_output=True, text=True, check=True).stdout

    site = SecureApi().connect()
    expect("http leads to https", get(HTTPConnection(DOMAIN), "/")[0].headers["Location"], f"https://{DOMAIN}/")
    link = next(word for word in stack.log("web1").split() if "/desk/first/" in word)
    expect("the log has the first account's link", link.startswith(f"https://{DOMAIN}/"), True)
    reply, page = get(site, link.removeprefix(f"https://{DOMAIN}"))
    expect("it opens, with HSTS", (reply.status, "max-age" in reply.headers["Strict-Transport-Security"]), (200, True))
    stylesheet = next(each for each in page.decode().split('"') if each.endswith(".css"))
    expect("its stylesheet comes from either node", {get(site, stylesheet)[0].status for _ in range(10)}, {200})

    event = Event(SecureApi(f"Token {sevenmarks('token', 'director').split()[-1]}", 443)).play_rounds(2).advance()
    cards = printed(event, "team-cards")
    expect("the worker prints a card with the site's address", cards.qr_codes()[0], event.entry(1)["link"])
    served = [metrics_at(9042, address).get("request_seconds_count api 200", 0) > 0 for address in REPLICAS.values()]
    expect("both nodes serve, and say so to Prometheus", served, [True, True])
    stack.stop("web1", signal.SIGKILL)
    verdicts = {event.submit(match, sheet(hands=[A]), event.phones(match)[0])["verdict"] for match in event.ready()}
    expect("hands are taken with a node dead", verdicts, {"accepted"})
    wait_until((stack.backups / "spring-open.sevenmarks").exists, seconds=90)
    ages = metrics_at(9042, REPLICAS["web2"])
    expect(
        "both kinds of backup are made",
        [ages[f"backup_age_seconds {of}"] < 600 for of in ("events", "database")],
        [True] * 2,
    )

    subprocess.run(stack.dumps("once"), check=True)
    dump, standings = max((stack.backups / "dumps").iterdir()).name, event.standings()
    event.withdraw(1)
    expect("a restore is refused while a node runs", subprocess.run(stack.dumps("restore", dump)).returncode, 1)
    for name in ("web2", "worker"):
        stack.stop(name)
    subprocess.run(stack.dumps("restore", dump), check=True)
    stack.start_replica("web1")
    wait_until(lambda: event.api.send("GET", f"{event.path}/").status == 200)
    expect("the dump is restored", event.standings(), standings)
    logs = "".join(map(stack.log, stack.running))
    expect(
        "no log has a team's key, or a traceback", (event.entry(1)["key"] in logs, "Traceback" in logs), (False, False)
    )


def main():
    if sys.argv[1:2] == ["--inside"]:
        scratch, base, image = pickle.loads(Path(sys.argv[2]).read_bytes())
        with Stack(scratch, base, image) as stack:
            try:
                stack.up()
                return play(stack)
            except BaseException:
                print(*(f"--- {name}\n{stack.log(name)[-3000:]}" for name in stack.running), sep="\n")
                raise
    with tempfile.TemporaryDirectory() as folder:
        (scratch := Path(folder)).chmod(0o755)
        base = base_root(Path(sys.argv[1]) if sys.argv[1:] else scratch / "base")
        (built := scratch / "built").write_bytes(pickle.dumps((scratch, base, build(base, scratch))))
        inside = [sys.executable, "-m", __spec__.name, "--inside", built]
        return subprocess.run(["unshare", "--net", "--mount", *inside]).returncode


if __name__ == "__main__":
    sys.exit(main() if os.geteuid() == 0 else "This needs root, to make roots and networks.")
