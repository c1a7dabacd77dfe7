"""What differs between the downloads."""

from dataclasses import dataclass

PYTHON = "3.12"
XDG_CACHE = '<cachedir prefix="xdg">sevenmarks-fonts</cachedir>'


@dataclass(frozen=True)
class System:
    """`oldest` gives the least that it runs on, as conda's virtual packages. `launchers` go by their source."""

    name: str
    conda_platform: str
    wheel_platform: str
    oldest: dict[str, str]
    library: str
    archive: str
    launchers: dict[str, str]
    system_fonts: str
    font_cache: str = XDG_CACHE


WINDOWS = System(
    name="windows",
    conda_platform="win-64",
    wheel_platform="x86_64-pc-windows-msvc",
    oldest={"__win": "10"},
    library="Lib",
    archive="zip",
    launchers={
        "windows/Start Seven Marks.bat": "Start Seven Marks.bat",
        "windows/sevenmarks.bat": "program/sevenmarks.bat",
    },
    system_fonts="WINDOWSFONTDIR",
    font_cache="<cachedir>LOCAL_APPDATA_FONTCONFIG_CACHE</cachedir>",
)
MACOS = System(
    name="macos",
    conda_platform="osx-arm64",
    wheel_platform="aarch64-apple-darwin",
    oldest={"__osx": "14.0", "__unix": "0"},
    library=f"lib/python{PYTHON}",
    archive="gztar",
    launchers={"posix/start": "Start Seven Marks.command", "posix/sevenmarks": "program/sevenmarks"},
    system_fonts="/System/Library/Fonts",
)
LINUX = System(
    name="linux",
    conda_platform="linux-64",
    wheel_platform="x86_64-manylinux_2_28",
    oldest={"__glibc": "2.28", "__linux": "4.18", "__unix": "0"},
    library=f"lib/python{PYTHON}",
    archive="gztar",
    launchers={"posix/start": "Start Seven Marks", "posix/sevenmarks": "program/sevenmarks"},
    system_fonts="/usr/share/fonts",
)
SYSTEMS = {system.name: system for system in (WINDOWS, MACOS, LINUX)}
