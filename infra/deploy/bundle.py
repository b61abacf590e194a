"""Bundles the table page's scripts and styles, since a phone pays a Lambda call for each file."""

import subprocess
from pathlib import Path

from infra.deploy.errors import DeployError

ENTRIES = ("bot/page/app/main.js", "bot/page/app/main.css")
KEPT_APART = "bot/page/app/start.js"
"""It is written into the page itself."""
OLDEST_ENGINES = "ios15,chrome90"


def is_bundled(name: str) -> bool:
    """Whether the bundle takes the place of this file of the checkout."""
    return name.startswith("bot/") and name.endswith((".js", ".ts", ".css", ".svg")) and name != KEPT_APART


def bundle(root: Path) -> dict[str, bytes]:
    """Each entry under its own path, with all that it imports, so the page is served as in a checkout."""
    return {entry: _esbuild(root, entry) for entry in ENTRIES}


def _esbuild(root: Path, entry: str) -> bytes:
    options = ("--bundle", "--minify", "--format=esm", "--loader:.svg=dataurl", f"--target={OLDEST_ENGINES}")
    try:
        esbuild = subprocess.run(
            [root.resolve() / "node_modules/.bin/esbuild", entry, *options], cwd=root, capture_output=True
        )
    except FileNotFoundError:
        raise DeployError(
            "esbuild is not installed. `make package` installs it, and needs Node.js."
        ) from None
    if esbuild.returncode:
        raise DeployError(f"esbuild cannot bundle {entry}:\n{esbuild.stderr.decode()}")
    return esbuild.stdout
