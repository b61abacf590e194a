"""The `thirteen` command as a process of its own."""

import contextlib
import os
import re
import subprocess
import sys
import threading
from pathlib import Path

ROOT = Path(__file__).resolve().parents[3]
PATIENCE = 600
LAZY_COLLECTOR = "import gc; gc.set_threshold(50_000)"
"""Most of a short process's work is importing, which makes no garbage."""


@contextlib.contextmanager
def thirteen(*arguments, **environment):
    """Its log goes to this process's stderr, where pytest captures it."""
    with subprocess.Popen(
        [sys.executable, "-c", f"{LAZY_COLLECTOR}; from infra.cli.main import main; main()", *arguments],
        cwd=ROOT,
        env={**os.environ, **environment},
        stdout=subprocess.PIPE,
        text=True,
    ) as process:
        # So that a hang fails its test, instead of blocking a read for ever.
        watchdog = threading.Timer(PATIENCE, process.kill)
        watchdog.start()
        try:
            yield process
        finally:
            process.terminate()
            process.wait()
            watchdog.cancel()


def announced_url(process):
    for line in process.stdout:
        if url := re.search(r"https?://\S+", line):
            return url[0]
    raise AssertionError("the command ended early")
