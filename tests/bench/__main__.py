"""`make bench` runs every benchmark, and `make bench ARGS="taps"` those named."""

import importlib
import pkgutil
import sys

import tests.bench
import tests.conftest  # keeps real accounts out of reach

NAMES = [
    module.name for module in pkgutil.iter_modules(tests.bench.__path__) if module.name.startswith("bench_")
]


def main(chosen):
    known = [name.removeprefix("bench_") for name in NAMES]
    if unknown := set(chosen) - set(known):
        sys.exit(f"No such benchmark: {', '.join(sorted(unknown))}. Choose from: {', '.join(known)}.")
    missed = []
    for name in chosen or known:
        module = importlib.import_module(f"tests.bench.bench_{name}")
        print(f"\n{name}: {module.__doc__.splitlines()[0]}", flush=True)
        for figure in module.run():
            print(f"  {figure}", flush=True)
            missed += [figure] * figure.is_missed
    sys.exit(f"\n{len(missed)} target(s) missed" if missed else 0)


if __name__ == "__main__":
    main(sys.argv[1:])
