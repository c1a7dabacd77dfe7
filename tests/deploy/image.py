"""The Dockerfile's own steps, run in a bare root. Debian with its Python stands in for the base image."""

import os
import shutil
import subprocess
from dataclasses import dataclass, field
from fnmatch import fnmatch
from pathlib import Path
from string import Template

DEPLOY = Path(__file__).parents[2] / "deploy"
TRUST = "/etc/ssl/certs/ca-certificates.crt"
# The base image's pip may install for the whole system. The steps trust whatever this machine does.
BUILDING = {"PIP_BREAK_SYSTEM_PACKAGES": "1", "PIP_CERT": TRUST, "SSL_CERT_FILE": TRUST, "HOME": "/root"}
IN_THE_ROOT = 'mount -t proc proc "$0/proc" && mount --rbind /dev "$0/dev" && exec chroot "$@"'


@dataclass
class Image:
    root: Path
    variables: dict = field(default_factory=lambda: {"PATH": "/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin"})
    folder: str = "/"
    user: str = "root"
    entry: str = "[]"

    def command(self, *arguments, variables=None, mounts=None):
        """`mounts` are folders of this machine, by where they appear."""
        binds = "".join(f'mount --bind "{source}" "$0{target}" && ' for target, source in (mounts or {}).items())
        home = "/root" if self.user == "root" else f"/home/{self.user}"
        names = [f"{name}={value}" for name, value in {"HOME": home, **self.variables, **(variables or {})}.items()]
        inside = [f"--userspec={self.user}", self.root, "env", "-i", f"--chdir={self.folder}", *names, *arguments]
        return ["unshare", "--mount", "sh", "-c", binds + IN_THE_ROOT, self.root, *inside]


def base_root(folder):
    if not folder.exists():
        packages = "--include=python3,python3-pip,python-is-python3,ca-certificates"
        subprocess.run(
            ["debootstrap", "--variant=minbase", packages, "bookworm", folder], check=True, stdout=subprocess.DEVNULL
        )
        shutil.copy(TRUST, f"{folder}{TRUST}")
    return folder


def build(base, scratch):
    stages = {}
    for line in (DEPLOY / "Dockerfile").read_text().replace("\\\n", "").splitlines():
        word, _, rest = line.partition(" ")
        if word == "FROM":
            image = stages[rest.split()[-1]] = Image(scratch / f"stage-{len(stages)}")
            subprocess.run(["cp", "-a", base, image.root], check=True)
        elif word not in ("", "#", "CMD", "EXPOSE", "VOLUME"):
            print(line[:100], flush=True)
            _take_step(image, word, rest, stages)
    return image


def _take_step(image, word, rest, stages):
    match word, rest.split():
        case "RUN", _:
            subprocess.run(image.command("sh", "-c", rest, variables=BUILDING), check=True, stdout=subprocess.DEVNULL)
        case "WORKDIR", [folder]:
            image.folder = folder
            Path(f"{image.root}{folder}").mkdir()
        case "COPY", [".", "."]:
            shutil.copytree(DEPLOY.parent, f"{image.root}{image.folder}", ignore=_ignored, dirs_exist_ok=True)
        case "COPY", [stage, source, target]:
            source = f"{stages[stage.removeprefix('--from=')].root}{source}"
            subprocess.run(["cp", "-a", source, f"{image.root}{target}"], check=True)
        case "ENV", pairs:
            image.variables |= dict(Template(each).substitute(image.variables).split("=") for each in pairs)
        case "USER", [name]:
            image.user = name
        case "ENTRYPOINT", _:
            image.entry = rest
        case _:
            raise ValueError(f"This trial does not know the step “{word} {rest}”.")


def _ignored(folder, names):
    patterns = (DEPLOY / "Dockerfile.dockerignore").read_text().split()
    paths = {name: os.path.relpath(Path(folder, name), DEPLOY.parent) for name in names}
    return [name for name, path in paths.items() if any(fnmatch(path, each) for each in patterns)]
