"""Builds the Lambda's zip. Run it as `python -m infra.deploy.package`.

The same sources give the same bytes, as long as zlib and the Python that compiles them are the same.
"""

import io
import json
import subprocess
import sys
import tempfile
import zipfile
from collections import Counter
from pathlib import Path

from infra.aws.clients import SERVICES
from infra.deploy.bundle import bundle, is_bundled
from infra.deploy.errors import DeployError
from infra.deploy.interpreter import PYTHON, fetch_python, find_python

PLATFORMS = ("manylinux_2_34_aarch64", "manylinux_2_28_aarch64", "manylinux2014_aarch64")
"""What Lambda's arm64 runtime can load. pip does not work out the older tags from the newest."""

ARTIFACT = Path("dist/lambda.zip")
LARGEST = 16_000_000
"""In bytes. Every cold start fetches the whole zip."""
FETCHED_PYTHON = Path("build/python")
SOURCES = ("handler.py", "engine", "bot", "infra")
LEFT_OUT = (
    *("infra/sandbox", "infra/deploy", "infra/cli"),
    *("infra/polling.py", "infra/function_url.py", "infra/loopback.py", "infra/push/local.py"),
)
ENDPOINTS = "botocore/data/endpoints.json"
UNUSED_IN_PILLOW = (
    *("_avif.", "libavif-"),
    *("_webp.", "libwebp", "libsharpyuv-"),
    *("_imagingcms.", "liblcms2-"),
    *("_imagingft.", "libfreetype-", "libharfbuzz-", "libpng", "libbrotli"),
)
"""AVIF, WebP, colour profiles and the font engine, each with the libraries that only it loads.

The picture is a PNG, and uharfbuzz draws its text.
"""

Files = dict[str, bytes]
"""Contents by path in the zip."""


class PackageError(DeployError):
    """Says why the zip cannot be built, in terms that its builder can act on."""


def build(root: Path) -> Path:
    """Write the zip of the checkout at `root`, and give its path."""
    files = own_files(root) | dependencies(root / "requirements.txt")
    if python := find_python() or fetch_python(root / FETCHED_PYTHON):
        files |= bytecode(files, python)
    else:
        print(
            f"Warning: found no Python {PYTHON} and could not fetch one, so the zip has no .pyc files. It "
            f"works, but every cold start is much slower. Put python{PYTHON} on the PATH and build again.",
            file=sys.stderr,
        )
    archive = zipped(files)
    if len(archive) > LARGEST:
        raise PackageError(
            f"The zip would be {len(archive) / 1e6:.1f} MB, over the limit of {LARGEST / 1e6:g} MB. "
            f"Its largest parts are {', '.join(_largest_parts(archive))}."
        )
    artifact = root / ARTIFACT
    artifact.parent.mkdir(exist_ok=True)
    artifact.write_bytes(archive)
    return artifact


def own_files(root: Path) -> Files:
    files: Files = {}
    for source in SOURCES:
        top = root / source
        if not top.exists():
            raise PackageError(f"{top} is missing. Run this from the top of a checkout.")
        for path in top, *top.rglob("*"):
            name = path.relative_to(root)
            is_hidden = any(part.startswith(".") or part == "__pycache__" for part in name.parts)
            if path.is_file() and not is_hidden and not any(map(name.is_relative_to, LEFT_OUT)):
                files[name.as_posix()] = path.read_bytes()
    return {name: content for name, content in files.items() if not is_bundled(name)} | bundle(root)


def dependencies(requirements: Path) -> Files:
    """Wheels are unpacked, not installed: an installer would write this machine's paths into them."""
    files: Files = {}
    with tempfile.TemporaryDirectory() as folder:
        _download(requirements, folder)
        for wheel in sorted(Path(folder).glob("*.whl")):
            with zipfile.ZipFile(wheel) as archive:
                files |= {path: archive.read(path) for path in archive.namelist() if is_needed(path)}
    return files | {ENDPOINTS: _our_endpoints(files[ENDPOINTS])} if ENDPOINTS in files else files


def _our_endpoints(listed: bytes) -> bytes:
    """Every cold start parses this file, which lists each service of AWS in each region."""
    endpoints = json.loads(listed)
    for partition in endpoints["partitions"]:
        partition["services"] = {
            name: each for name, each in partition["services"].items() if name in SERVICES
        }
    return json.dumps(endpoints).encode()


def _download(requirements: Path, folder: str) -> None:
    command = [
        *(sys.executable, "-m", "pip", "download", "--quiet", "--disable-pip-version-check"),
        *("--require-hashes", "--only-binary=:all:", "--implementation=cp", f"--python-version={PYTHON}"),
        *(f"--platform={platform}" for platform in PLATFORMS),
        *(f"--requirement={requirements}", f"--dest={folder}"),
    ]
    pip = subprocess.run(command, capture_output=True, text=True)
    if pip.returncode:
        raise PackageError(f"pip could not fetch just what {requirements} pins:\n{pip.stderr}")


def is_needed(path: str) -> bool:
    """Whether the Lambda has a use for this entry of a wheel."""
    match path.split("/"):
        case [*_, ""]:
            return False
        case ["botocore" | "boto3", "data", service, _, *_]:
            return service in SERVICES
        case ["PIL" | "pillow.libs", name]:
            return not name.startswith(UNUSED_IN_PILLOW)
        case [top, "scripts", *_]:
            return not top.endswith(".data")
    return True


def bytecode(files: Files, python: str) -> Files:
    """The `.pyc` files, which a Lambda cannot write for itself: its code is read-only."""
    with tempfile.TemporaryDirectory() as folder:
        for name, content in files.items():
            if name.endswith(".py"):
                path = Path(folder, name)
                path.parent.mkdir(parents=True, exist_ok=True)
                path.write_bytes(content)
        command = [python, "-I", "-m", "compileall", "-q", "--invalidation-mode=unchecked-hash"]
        # -d records the path that a file has on Lambda instead of the temporary one.
        compiler = subprocess.run([*command, "-d", "/var/task", folder], capture_output=True, text=True)
        if compiler.returncode:
            raise PackageError(f"Python {PYTHON} cannot compile the zip:\n{compiler.stdout}{compiler.stderr}")
        return {
            path.relative_to(folder).as_posix(): path.read_bytes() for path in Path(folder).rglob("*.pyc")
        }


def zipped(files: Files) -> bytes:
    """An archive that says nothing of when, where or by whom it was made."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name in sorted(files):
            entry = zipfile.ZipInfo(name, date_time=(1980, 1, 1, 0, 0, 0))
            entry.create_system = 3  # Unix, so that the mode counts
            entry.external_attr = 0o100644 << 16
            archive.writestr(entry, files[name], zipfile.ZIP_DEFLATED)
    return buffer.getvalue()


def _largest_parts(archive: bytes) -> list[str]:
    sizes: Counter[str] = Counter()
    with zipfile.ZipFile(io.BytesIO(archive)) as opened:
        for entry in opened.infolist():
            sizes[entry.filename.partition("/")[0]] += entry.compress_size
    return [f"{name} ({size / 1e6:.1f} MB)" for name, size in sizes.most_common(3)]


def main() -> None:
    try:
        artifact = build(Path.cwd())
    except DeployError as error:
        sys.exit(str(error))
    print(f"Wrote {ARTIFACT} ({artifact.stat().st_size / 1e6:.1f} MB)")


if __name__ == "__main__":
    main()
