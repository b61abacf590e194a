import hashlib
import marshal
import os
import random
import shutil
import subprocess
import sys
import zipfile
from importlib import metadata
from pathlib import Path

import pytest

from infra.aws.clients import SERVICES
from infra.deploy import interpreter, package
from infra.deploy.bundle import bundle
from infra.deploy.errors import DeployError

pytestmark = pytest.mark.slow

ROOT = Path(__file__).parents[3]
SHIPPED = [
    "handler.py",
    "engine/ramee/deal.py",
    "bot/locale/vi.mo",
    "bot/cli.py",
    "bot/page/app/start.js",
]
NOT_SHIPPED = [
    "infra/cli/main.py",
    "infra/polling.py",
    "infra/sandbox/page/index.html",
    "infra/deploy/package.py",
    "infra/.env",
    "bot/__pycache__/cli.cpython-311.pyc",
    "tests/conftest.py",
]


def write(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)
    return path


@pytest.fixture
def publish(tmp_path, monkeypatch):
    """Puts a wheel in a folder that is all that pip can see."""
    index = tmp_path / "index"
    index.mkdir()
    monkeypatch.setenv("PIP_CONFIG_FILE", os.devnull)
    monkeypatch.setenv("PIP_NO_INDEX", "1")
    monkeypatch.setenv("PIP_FIND_LINKS", str(index))

    def publish(name, tag="py3-none-any", needs=None, code=""):
        info = f"Metadata-Version: 2.1\nName: {name}\nVersion: 1\n"
        info += f"Requires-Dist: {needs}\n" if needs else ""
        with zipfile.ZipFile(index / f"{name}-1-{tag}.whl", "w") as wheel:
            wheel.writestr(f"{name}.py", code or f"TAG = {tag!r}")
            wheel.writestr(f"{name}-1.data/scripts/tool", "")
            wheel.writestr(f"{name}-1.dist-info/METADATA", info)
            wheel.writestr(f"{name}-1.dist-info/RECORD", "")
            wheel.writestr(f"{name}-1.dist-info/WHEEL", f"Wheel-Version: 1.0\nTag: {tag}\n")

    return publish


@pytest.fixture
def checkout(tmp_path, monkeypatch):
    monkeypatch.setattr(package, "bundle", lambda root: {})
    root = tmp_path / "checkout"
    for name in SHIPPED + NOT_SHIPPED:
        write(root / name, "SUITS = 'spades' in {'spades', 'clubs', 'diamonds', 'hearts'}")
    return root


@pytest.fixture
def pin(tmp_path, checkout):
    """Pins one library to the wheels that are published by then."""

    def pin():
        hashes = [hashlib.sha256(wheel.read_bytes()).hexdigest() for wheel in tmp_path.glob("index/some*")]
        write(checkout / "requirements.txt", " --hash=sha256:".join(["Some-Library==1", *hashes]))

    return pin


@pytest.fixture
def no_dependencies(monkeypatch):
    monkeypatch.setattr(package, "dependencies", lambda requirements: {})


@pytest.fixture
def any_python(monkeypatch):
    monkeypatch.setattr(package, "find_python", lambda: sys.executable)


def contents(artifact):
    with zipfile.ZipFile(artifact) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def test_only_what_the_lambda_runs_is_shipped(checkout):
    assert sorted(package.own_files(checkout)) == sorted(SHIPPED)


@pytest.mark.usefixtures("no_dependencies", "any_python")
def test_the_bundle_takes_the_place_of_the_pages_files(checkout, monkeypatch):
    monkeypatch.setattr(package, "bundle", bundle)
    write(checkout / "bot/page/app/main.js", 'import "../../games/house/art.js";')
    write(checkout / "bot/games/house/art.js", "alert(class { static { alert(13); } });")
    write(checkout / "bot/page/app/main.css", "a { mask-image: none; }")
    with pytest.raises(DeployError, match="esbuild is not installed"):
        package.build(checkout)

    (checkout / "node_modules").symlink_to(ROOT / "node_modules")
    files = contents(package.build(checkout))
    assert "bot/games/house/art.js" not in files
    script = files["bot/page/app/main.js"]
    assert b"alert(13)" in script and b"static" not in script
    assert b"-webkit-mask-image" in files["bot/page/app/main.css"]


@pytest.mark.usefixtures("any_python")
def test_dependencies_are_for_the_lambda_whatever_builds_them(checkout, publish, pin):
    for python in "cp311", "cp313":
        for machine in "x86_64", "aarch64":
            publish("some_library", f"{python}-{python}-manylinux2014_{machine}")
    pin()
    files = contents(package.build(checkout))
    assert files["some_library.py"] == b"TAG = 'cp313-cp313-manylinux2014_aarch64'"
    assert "some_library-1.dist-info/METADATA" in files
    assert "some_library-1.data/scripts/tool" not in files


def test_a_dependency_that_is_not_pinned_stops_the_build(checkout, publish, pin):
    publish("some_library", needs="another")
    publish("another")
    pin()
    with pytest.raises(package.PackageError, match=r"(?s)must have their versions pinned.*another"):
        package.build(checkout)


def test_a_wheel_that_changed_after_it_was_pinned_stops_the_build(checkout, publish, pin):
    publish("some_library")
    pin()
    publish("some_library", code="CHANGED = True")
    with pytest.raises(package.PackageError, match="DO NOT MATCH THE HASHES"):
        package.build(checkout)


def test_a_pin_without_a_hash_stops_the_build(checkout, publish, pin):
    pin()
    publish("some_library")
    with pytest.raises(package.PackageError, match="Hashes are required"):
        package.build(checkout)


@pytest.mark.usefixtures("publish")
def test_a_dependency_that_cannot_be_had_stops_the_build(checkout, pin):
    pin()
    with pytest.raises(package.PackageError, match="Some-Library"):
        package.build(checkout)


def test_building_outside_a_checkout_says_so(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(SystemExit, match="top of a checkout"):
        package.main()


def test_the_trimmed_botocore_still_makes_every_client(tmp_path):
    for file in metadata.files("botocore"):
        if package.is_needed(file.as_posix()):
            (tmp_path / file).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(file.locate(), tmp_path / file)
    script = """
import boto3
from infra.aws import clients as aws
aws.gateway("http://127.0.0.1:9"), aws.sqs(), aws.ssm()
aws.dynamodb().get_paginator("query")
print(*boto3.Session().get_available_services())
"""
    environment = {**os.environ, "PYTHONPATH": str(ROOT)}
    output = subprocess.check_output([sys.executable, "-c", script], cwd=tmp_path, env=environment, text=True)
    assert output.split() == sorted(SERVICES)


@pytest.mark.usefixtures("no_dependencies", "any_python")
class TestWithBytecode:
    def test_every_module_has_bytecode_that_is_loaded_unchecked(self, checkout):
        files = contents(package.build(checkout))
        compiled = [content for name, content in files.items() if name.endswith(".pyc")]
        unchecked_hash = (1).to_bytes(4, "little")
        assert {content[4:8] for content in compiled} == {unchecked_hash}
        assert {marshal.loads(content[16:]).co_filename for content in compiled} == {
            f"/var/task/{name}" for name in SHIPPED if name.endswith(".py")
        }

    def test_the_same_sources_give_the_same_bytes(self, checkout, tmp_path):
        other = shutil.copytree(checkout, tmp_path / "elsewhere")
        os.utime(other / "handler.py", (1e9, 1e9))
        (other / "handler.py").chmod(0o700)
        assert package.build(checkout).read_bytes() == package.build(other).read_bytes()

    def test_the_lambdas_user_may_read_every_file(self, checkout):
        (checkout / "handler.py").chmod(0o600)
        with zipfile.ZipFile(package.build(checkout)) as archive:
            assert {entry.external_attr >> 16 & 0o777 for entry in archive.infolist()} == {0o644}

    def test_a_zip_over_the_limit_stops_the_build(self, checkout, monkeypatch):
        monkeypatch.setattr(package, "LARGEST", 100_000)
        (checkout / "bot/font.ttf").write_bytes(random.Random(0).randbytes(200_000))
        with pytest.raises(package.PackageError, match=r"limit of 0\.1 MB.* are bot \(0\.2 MB\)"):
            package.build(checkout)
        assert not (checkout / package.ARTIFACT).exists()

    def test_a_syntax_error_stops_the_build(self, checkout):
        write(checkout / "handler.py", "def")
        with pytest.raises(package.PackageError, match=r"handler\.py"):
            package.build(checkout)
        assert not (checkout / package.ARTIFACT).exists()


class TestFindingPython:
    @pytest.fixture(autouse=True)
    def only_a_failing_shim(self, tmp_path, monkeypatch, publish):
        write(tmp_path / "shims/python3.99", "#!/bin/sh\nexit 127").chmod(0o755)
        monkeypatch.setenv("PATH", str(tmp_path / "shims"))
        monkeypatch.setenv("HOME", str(tmp_path))
        monkeypatch.delenv("PYENV_ROOT", raising=False)
        monkeypatch.setattr(interpreter, "PYTHON", "3.99")
        monkeypatch.setattr(interpreter, "UV", "uv==1")

    def test_the_python_behind_a_failing_shim_is_found(self, tmp_path):
        for version, level in ("3.99.0b1", "beta"), ("3.99.2", "final"):
            python = tmp_path / f".pyenv/versions/{version}/bin/python3.99"
            write(python, f"#!/bin/sh\necho cpython-399 {level}").chmod(0o755)
        assert package.find_python() == str(python)

    def test_uv_fetches_one_once(self, tmp_path, publish, capsys):
        uv = """
import pathlib, sys
python = pathlib.Path(sys.argv[-2].removeprefix("--install-dir="), "cpython/bin/python" + sys.argv[-1])
python.parent.mkdir(parents=True)
python.write_text("#!/bin/sh\\necho cpython-399 final")
python.chmod(0o755)
"""
        publish("uv", code=uv)
        for _ in range(2):
            assert package.fetch_python(tmp_path / "own") == str(tmp_path / "own/cpython/bin/python3.99")
        assert capsys.readouterr().err.count("Fetching") == 1

    @pytest.mark.usefixtures("no_dependencies")
    def test_without_one_the_zip_has_no_bytecode_and_says_so(self, checkout, capsys):
        assert sorted(contents(package.build(checkout))) == sorted(SHIPPED)
        assert "no Python 3.13" in capsys.readouterr().err
