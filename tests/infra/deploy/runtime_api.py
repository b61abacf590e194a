"""Lambda's side of the runtime API, for AWS's own runtime client to call."""

import json
import queue
import shutil
import subprocess
import sys
import time
import uuid
from contextlib import contextmanager
from importlib import metadata

from tests import seeded
from tests.loopback import serve
from tests.unpacked import start_bare

PATIENCE = 60
"""Seconds. It only keeps a function that hangs from hanging the tests."""
RUNTIME_CLIENT = """
import runpy, seeded
seeded.fix_every_shuffle()
runpy.run_module("awslambdaric", run_name="__main__")
"""
"""Left to chance, a deal is now and then won at once, and a test finds nobody to move."""


def copy_runtime_client(folder):
    """With what it needs, and away from the packages that it was installed beside."""
    for name in "awslambdaric", "simplejson", "snapshot-restore-py":
        for file in metadata.files(name):
            if ".." not in file.parts and file.suffix != ".pyc":
                (folder / file).parent.mkdir(parents=True, exist_ok=True)
                shutil.copy(file.locate(), folder / file)
    shutil.copy(seeded.__file__, folder)
    return folder


class Function:
    def __init__(self, name):
        self.name = name
        self.events, self._replies = queue.Queue(), queue.Queue()

    def __call__(self, event, context):
        self.events.put(event)
        kind, reply = self._replies.get(timeout=PATIENCE)
        assert kind == "response", reply
        return reply

    def respond(self, path, headers, body):
        kind = path.rpartition("/")[2]
        if kind != "next":
            self._replies.put((kind, json.loads(body)))
            return 202, {}, b""
        event = self.events.get()
        context = {
            "Content-Type": "application/json",
            "Lambda-Runtime-Aws-Request-Id": uuid.uuid4(),
            "Lambda-Runtime-Deadline-Ms": int(1000 * (time.time() + PATIENCE)),
            "Lambda-Runtime-Invoked-Function-Arn": f"arn:aws:lambda:us-east-1:1:function:{self.name}",
        }
        return 200, context, json.dumps(event).encode()


@contextmanager
def running(name, handler, task, runtime, settings, log):
    """Yields a function that invokes `handler`, in a process that prints to the file `log`."""
    function = Function(name)
    with serve(function.respond) as url, log.open("a") as output:
        settings = settings | {
            "AWS_LAMBDA_RUNTIME_API": url.removeprefix("http://"),
            "AWS_LAMBDA_FUNCTION_NAME": name,
            "LAMBDA_TASK_ROOT": str(task),
        }
        arguments = ["-c", RUNTIME_CLIENT, handler]
        with start_bare(
            sys.executable, arguments, [task, runtime], settings, stdout=output, stderr=subprocess.STDOUT
        ) as process:
            try:
                yield function
            finally:
                process.kill()
                function.events.put(None)  # frees the thread that waits to hand out the next one
