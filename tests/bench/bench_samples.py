"""The tests that check a seeded sample, each with its sample in full."""

import os
import subprocess
import sys
import tempfile
from pathlib import Path
from xml.etree import ElementTree

from tests.bench.figures import Figure, cores
from tests.sampling import IN_FULL

TESTS = Path(__file__).parents[1]


def run():
    files = [path for path in TESTS.rglob("test_*.py") if "tests.sampling" in path.read_text("utf-8")]
    with tempfile.TemporaryDirectory() as folder:
        report = Path(folder, "report.xml")
        options = ["-q", f"--numprocesses={cores()}", "--dist=worksteal", f"--junitxml={report}"]
        subprocess.run([sys.executable, "-m", "pytest", *options, *files], env=os.environ | {IN_FULL: "1"})
        counts = ElementTree.parse(report).find("testsuite").attrib
    yield Figure("tests run", int(counts["tests"]), "d", at_least=len(files))
    yield Figure("tests that fail", int(counts["failures"]) + int(counts["errors"]), "d", at_most=0)
