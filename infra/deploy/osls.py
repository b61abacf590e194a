"""Installs and runs osls, the open-source Serverless Framework, at the version that package.json pins."""

import json
import os
import re
import shutil
import subprocess
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from infra.deploy.errors import DeployError
from infra.deploy.options import PARSERS

_GET_NODE = "Install the current LTS release, with npm, from https://nodejs.org."
_NOT_INHERITED = {
    *("TELEGRAM_BOT_TOKEN", "WEBHOOK_SECRET"),
    *("AWS_PROFILE", "AWS_DEFAULT_PROFILE", "AWS_SESSION_TOKEN"),
    *("SECRETS_PARAMETER", "TABLE_IS_KEPT", "APP_URL", *PARSERS),
}


@dataclass(frozen=True)
class Osls:
    """Runs the deployment tool osls from a clone's own node_modules."""

    root: Path
    node: str

    @classmethod
    def at(cls, root: Path) -> "Osls":
        """Checks the clone and Node, and changes nothing."""
        if not all((root / name).is_file() for name in ("serverless.yml", "package.json", "engine/game.py")):
            raise DeployError(
                f"This command needs a clone of Thirteen's repository, and {root} is not the top of one."
                " Clone it, and run the command there."
            )
        node = shutil.which("node")
        if not node:
            raise DeployError(f"Deploying needs Node.js 20.19 or newer. {_GET_NODE}")
        version = subprocess.run([node, "--version"], capture_output=True, text=True).stdout.strip()
        if not _runs_osls(version):
            raise DeployError(
                f"osls needs Node.js 20.19+, 22.13+ or 24+, and {node} is {version or 'broken'}. {_GET_NODE}"
            )
        return cls(root, node)

    def is_installed(self) -> bool:
        pinned = json.loads((self.root / "package.json").read_bytes())["dependencies"]
        try:
            # npm writes this file last, so an interrupted installation does not count.
            installed = json.loads((self.root / "node_modules/.package-lock.json").read_bytes())
            return all(
                installed["packages"][f"node_modules/{name}"]["version"] == pinned[name] for name in pinned
            )
        except (OSError, ValueError, KeyError):
            return False

    def install(self) -> None:
        if self.is_installed():
            return
        npm = shutil.which("npm")
        if not npm:
            raise DeployError(f"Found no npm to install osls with. {_GET_NODE}")
        if not self._succeeds([npm, "ci", "--omit=dev", "--ignore-scripts", "--no-audit", "--no-fund"], {}):
            raise DeployError("npm could not install osls, for the reason above.")

    def run(self, *arguments: str, variables: Mapping[str, str]) -> bool:
        """Whether it succeeded. It speaks to the terminal itself."""
        # Never the one on the PATH: that may be version 3, which ignores AWS_ENDPOINT_URL.
        script = self.root / "node_modules/osls/bin/serverless.js"
        return self._succeeds([self.node, str(script), *arguments], variables)

    def _succeeds(self, command: list[str], variables: Mapping[str, str]) -> bool:
        inherited = {name: value for name, value in os.environ.items() if name not in _NOT_INHERITED}
        environment = {**inherited, **variables}
        return not subprocess.run(
            command, cwd=self.root, env=environment, stdin=subprocess.DEVNULL
        ).returncode


def _runs_osls(node_version: str) -> bool:
    found = re.match(r"v(\d+)\.(\d+)", node_version)
    if not found:
        return False
    major, minor = map(int, found.groups())
    return major >= 24 or (major == 22 and minor >= 13) or (major == 20 and minor >= 19)
