"""compose.yaml's services, on a private network that reaches nothing else. This machine's own PostgreSQL, Redis and
Caddy stand in for their images.
"""

import json
import os
import re
import shutil
import signal
import subprocess
from contextlib import ExitStack, suppress
from pathlib import Path

import yaml

from tests.deploy.image import DEPLOY, Image
from tests.support.postgresql import programs
from tests.support.workers import wait_until

DOMAIN, HUB, REPLICAS = "seven.localhost", "172.18.0.1", {"web1": "172.18.0.2", "web2": "172.18.0.3"}
DOT_ENV = {"DOMAIN": DOMAIN, "SECRET": "0123456789abcdef" * 4, "DATABASE_PASSWORD": "open"}
SERVICES = yaml.safe_load(
    re.sub(r"\$\{(\w+)[^}]*\}", lambda name: DOT_ENV.get(name[1], '""'), (DEPLOY / "compose.yaml").read_text())
)["services"]


class Stack(ExitStack):
    """For a process that has network and mount namespaces of its own."""

    def __init__(self, scratch, base, image):
        super().__init__()
        self.scratch, self.base, self.image, self.running = scratch, base, image, {}
        self.backups = scratch / "backups"

    def up(self):
        self._connect()
        subprocess.run(["cp", "-a", self.image.root / "data" / "backups", self.backups], check=True)
        self._start_postgresql()
        self._start("redis", [*SERVICES["redis"]["command"], "--protected-mode", "no"])
        for name in REPLICAS:
            self.start_replica(name)
        for name in REPLICAS:
            check = self.in_container(name, *SERVICES["web"]["healthcheck"]["test"][1:])
            wait_until(lambda check=check: subprocess.run(check, capture_output=True).returncode == 0, seconds=180)
        self.start_worker()
        self._start("dumps", self.dumps(*SERVICES["dumps"]["command"]))
        self._start_caddy()

    def in_container(self, name, *command):
        if not (data := self.scratch / f"data-{name}").exists():
            subprocess.run(["cp", "-a", self.image.root / "data", data], check=True)
        service = SERVICES[name.rstrip("12")]
        mounts = {"/data": data} | {
            each.split(":")[1]: self.scratch / each.split(":")[0] for each in service["volumes"]
        }
        inside = self.image.command(*command, variables=service["environment"], mounts=mounts)
        return ["ip", "netns", "exec", name, *inside] if name in REPLICAS else inside

    def start_replica(self, name):
        self._start(name, self.in_container(name, *json.loads(self.image.entry), *SERVICES["web"]["command"]))

    def start_worker(self):
        self._start(
            "worker", self.in_container("worker", *json.loads(self.image.entry), *SERVICES["worker"]["command"])
        )

    def dumps(self, *arguments):
        names = SERVICES["dumps"]["environment"] | {"DUMPS": self.backups / "dumps"}
        return ["env", *(f"{name}={value}" for name, value in names.items()), "sh", DEPLOY / "dumps.sh", *arguments]

    def stop(self, name, how=signal.SIGTERM):
        with suppress(ProcessLookupError):
            os.killpg(self.running[name].pid, how)
        self.running[name].wait(30)

    def log(self, name):
        return (self.scratch / f"{name}.log").read_text()

    def _start(self, name, command, **options):
        with (self.scratch / f"{name}.log").open("a") as log:
            self.running[name] = subprocess.Popen(command, stdout=log, stderr=log, start_new_session=True, **options)
        self.callback(self.stop, name, signal.SIGKILL)

    def _connect(self):
        steps = ["link set lo up", "link add hub type bridge", f"address add {HUB}/16 dev hub", "link set hub up"]
        for name, address in REPLICAS.items():
            steps += [f"netns add {name}", f"link add {name} type veth peer name eth0 netns {name}"]
            steps += [f"link set {name} master hub up", f"-n {name} address add {address}/16 dev eth0"]
            steps += [f"-n {name} link set eth0 up", f"-n {name} link set lo up"]
        subprocess.run(["mount", "-t", "tmpfs", "tmpfs", "/run"], check=True)
        for step in steps:
            subprocess.run(["ip", *step.split()], check=True)
        names = [f"127.0.0.1 localhost {DOMAIN}", f"{HUB} postgresql redis", *(f"{at} web" for at in REPLICAS.values())]
        for root in (self.base, self.image.root):
            (root / "etc" / "hosts").write_text("\n".join(names) + "\n")
        subprocess.run(["mount", "--bind", self.base / "etc" / "hosts", "/etc/hosts"], check=True)

    def _start_postgresql(self):
        given, folder = SERVICES["postgresql"]["environment"], self.scratch / "database"
        folder.mkdir()
        shutil.chown(folder, "nobody")
        (folder / "password").write_text(given["POSTGRES_PASSWORD"])
        owned = {"user": "nobody", "cwd": folder}
        create = [
            programs() / "initdb",
            "data",
            "-U",
            given["POSTGRES_USER"],
            "-A",
            "scram-sha-256",
            "--pwfile=password",
        ]
        subprocess.run([*create, "-E", "UTF8"], check=True, stdout=subprocess.DEVNULL, **owned)
        (folder / "data" / "pg_hba.conf").write_text("host all all all scram-sha-256\n")
        single = [programs() / "postgres", "--single", "-D", "data", "postgres"]
        subprocess.run(
            single, input=f"CREATE DATABASE {given['POSTGRES_USER']}".encode(), stdout=subprocess.DEVNULL, **owned
        )
        _, *options = SERVICES["postgresql"]["command"]
        self._start("postgresql", [programs() / "postgres", "-D", "data", "-h", "*", "-k", "", *options], **owned)
        check = SERVICES["postgresql"]["healthcheck"]["test"][1:]
        wait_until(lambda: subprocess.run(check, capture_output=True).returncode == 0)

    def _start_caddy(self):
        """In a root of its own, since it adds its certificate authority to the system's."""
        subprocess.run(["cp", "-a", self.base, root := self.scratch / "caddy"], check=True)
        shutil.copy(Path(shutil.which("caddy")), root / "usr" / "bin")
        shutil.copy(DEPLOY / "Caddyfile", root)
        self._start("caddy", Image(root).command("caddy", "run", variables=SERVICES["caddy"]["environment"]))
        self.authority = root / "root/.local/share/caddy/pki/authorities/local/root.crt"
        wait_until(lambda: "certificate obtained successfully" in self.log("caddy"))
