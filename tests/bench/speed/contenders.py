"""Our handler and its two yardsticks, each in a process of its own, replaying recorded invocations."""

import json
import shutil
import subprocess
import sys
import tempfile
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import NamedTuple

from infra.deploy.interpreter import find_python
from tests.bench.speed.stubs import serving_stubs
from tests.unpacked import start_bare, unpack_zip

USUAL, FLOOR, OURS = "usual", "floor", "handler"
HERE = Path(__file__).parent


class Used(NamedTuple):
    seconds: float
    """Of CPU. A process's first invocation has all that it took to start."""
    megabytes: float


@contextmanager
def race_track():
    """Yields `start(contender, **settings)`, which yields `replay(invocation)`, which gives `Used`."""
    python = find_python() or sys.executable
    with tempfile.TemporaryDirectory() as name, serving_stubs(Path(name)) as stubs:
        # The yardsticks share our zip, so they have its bytecode and its trimmed service models.
        task = unpack_zip(Path(name, "task"), python)
        copies = [shutil.copy(HERE / f"{module}.py", task) for module in (USUAL, FLOOR)]
        subprocess.run([python, "-m", "compileall", "-q", *copies], check=True)
        yield partial(_started, python, task, stubs)


@contextmanager
def _started(python, task, stubs, contender, **settings):
    def replay(invocation):
        event = invocation.event
        if contender != OURS:
            event = event | {"calls": [(call.service, call.name, call.params) for call in invocation.calls]}
        with stubs.expecting(invocation.calls):
            print(json.dumps([invocation.now, invocation.function, event]), file=process.stdin, flush=True)
            report = next(line for line in process.stdout if line.startswith("used "))
        status, *used = json.loads(report.removeprefix("used "))
        assert status == invocation.reply.get("statusCode")
        return Used(*used)

    arguments, pipes = [HERE / "driver.py", contender], {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with start_bare(python, arguments, [task], stubs.settings | settings, **pipes) as process:
        yield replay
