"""`make bench` runs all but the long benchmarks, `ARGS=long` those, and `ARGS="taps cost"` those named."""

import importlib
import pkgutil
import sys
import time

import tests.bench
import tests.conftest  # keeps real accounts out of reach

NAMES = [
    module.name for module in pkgutil.iter_modules(tests.bench.__path__) if module.name.startswith("bench_")
]
LONG = ("arena_house", "arena_ramee", "arena_thirteen", "faults", "mienbac", "points", "random_deals")
"""Each plays thousands of games, and together they take hours."""


def named(words):
    known = [name.removeprefix("bench_") for name in NAMES]
    if unknown := set(words) - {*known, "long"}:
        sys.exit(f"No such benchmark: {', '.join(sorted(unknown))}. Choose from: {', '.join(known)}, long.")
    names = [name for word in words for name in (LONG if word == "long" else [word])]
    return names or [name for name in known if name not in LONG]


def main(words):
    missed = []
    for name in named(words):
        began = time.monotonic()
        module = importlib.import_module(f"tests.bench.bench_{name}")
        print(f"\n{name}: {module.__doc__.splitlines()[0]}", flush=True)
        for figure in module.run():
            print(f"  {figure}", flush=True)
            missed += [figure] * figure.is_missed
        print(f"  took {time.monotonic() - began:.0f} s", flush=True)
    sys.exit(f"\n{len(missed)} target(s) missed" if missed else 0)


if __name__ == "__main__":
    main(sys.argv[1:])
