"""Run the linters, the type checker, the import contracts, and the checks of migrations and the API's schema."""

import os
import shutil
import subprocess
import sys
import tempfile

import environment

BIOME = "@biomejs/biome@2.6.11"


def main() -> int:
    environment.install_dependencies(for_tests=True)
    if not shutil.which("npx") and not environment.install_system_package("node"):
        sys.exit("Biome checks the JavaScript, and needs Node.js: https://nodejs.org")

    def tool(name: str, *arguments: str) -> list[str]:
        return [str(environment.program(name)), *arguments]

    with tempfile.TemporaryDirectory() as scratch:
        checks = {
            "ruff": tool("ruff", "check", "--quiet"),
            "ruff format": tool("ruff", "format", "--check", "--quiet"),
            "djLint": tool("djlint", "templates", "--check", "--lint"),
            "mypy": tool("mypy"),
            "import contracts": tool("lint-imports", "--no-logo"),
            "migrations": tool("sevenmarks", "makemigrations", "--check", "--dry-run"),
            "API schema": tool("sevenmarks", "spectacular", "--validate", "--fail-on-warn", "--file", f"{scratch}/api"),
            "Biome": [shutil.which("npx") or "npx", "--yes", BIOME, "ci", "--error-on-warnings"],
        }
        variables = {**os.environ, "SEVENMARKS_DATA": scratch}
        failed = [
            name
            for name, check in checks.items()
            if subprocess.run(check, cwd=environment.ROOT, env=variables).returncode
        ]
    print(f"Failed: {', '.join(failed)}." if failed else f"All {len(checks)} checks passed.")
    return int(bool(failed))


if __name__ == "__main__":
    sys.exit(main())
