"""The Lambda zip, built for this machine and unpacked."""

import io
import os
import subprocess
import zipfile
from pathlib import Path
from unittest import mock

from packaging.tags import platform_tags

from infra.deploy import package

ROOT = Path(__file__).parents[1]


def unpack_zip(folder, python):
    """Only its wheels and its bytecode differ from the Lambda's: they are those that `python` can load."""
    probe = "import sys; print(*sys.version_info[:2], sep='.')"
    version = subprocess.check_output([python, "-I", "-c", probe], text=True).strip()
    with mock.patch.multiple(package, PYTHON=version, PLATFORMS=tuple(platform_tags())):
        files = package.own_files(ROOT) | package.dependencies(ROOT / "requirements.txt")
    with zipfile.ZipFile(io.BytesIO(package.zipped(files | package.bytecode(files, python)))) as archive:
        archive.extractall(folder)
    return folder


def start_bare(python, arguments, path, settings, **pipes):
    """A Python that finds the standard library and the folders in `path`, and knows only these settings."""
    env = {
        **settings,
        "PYTHONPATH": os.pathsep.join(map(str, path)),
        "AWS_CONFIG_FILE": os.devnull,
        "AWS_SHARED_CREDENTIALS_FILE": os.devnull,
        "AWS_EC2_METADATA_DISABLED": "true",
    }
    return subprocess.Popen([python, "-S", "-P", "-B", *arguments], cwd=path[0], env=env, text=True, **pipes)
