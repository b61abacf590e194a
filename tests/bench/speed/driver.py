"""Lambda's loop, cut down: `driver.py <module>` takes an invocation a line, and says what it has used."""

import json
import resource
import sys
import time
from importlib import import_module


def megabytes():
    if sys.platform == "darwin":
        return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1e6
    # Linux's ru_maxrss starts from the parent's.
    with open("/proc/self/status") as status:
        return next(int(line.split()[1]) for line in status if line.startswith("VmHWM")) * 1024 / 1e6


def main(name):
    module, counted = import_module(name), 0
    for line in sys.stdin:
        now, function, event = json.loads(line)
        time.time = lambda now=now: now
        status = getattr(module, function)(event, None).get("statusCode")
        sys.stdout.flush()
        seconds = time.process_time() - counted
        print("used", json.dumps([status, seconds, megabytes()]), flush=True)
        counted = time.process_time()


if __name__ == "__main__":
    main(sys.argv[1])
