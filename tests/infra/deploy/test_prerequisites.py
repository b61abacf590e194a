"""What deploying needs of the machine: a clone, Node, osls and an AWS account."""

import json
import os
import shutil
from pathlib import Path

import pytest

from infra.deploy.account import sign_in
from infra.deploy.errors import DeployError
from infra.deploy.osls import Osls

pytestmark = pytest.mark.slow

ROOT = Path(__file__).parents[3]


@pytest.fixture
def program(tmp_path, monkeypatch):
    """Puts a shell script on an otherwise empty PATH."""
    monkeypatch.setenv("PATH", str(tmp_path))

    def program(name, script):
        (tmp_path / name).write_text(f"#!/bin/sh\n{script}")
        (tmp_path / name).chmod(0o755)
        return str(tmp_path / name)

    return program


def test_outside_a_clone(tmp_path):
    (tmp_path / "serverless.yml").touch()
    with pytest.raises(DeployError, match="needs a clone"):
        Osls.at(tmp_path)


@pytest.mark.parametrize("version", [None, "", "v18.20.0", "v20.18.3", "v21.7.0", "v22.12.0"])
def test_without_a_node_that_runs_osls(program, version):
    if version is not None:
        program("node", f"echo {version}")
    with pytest.raises(DeployError, match=r"20\.19.*nodejs\.org"):
        Osls.at(ROOT)


@pytest.mark.parametrize("version", ["v20.19.0", "v22.13.0", "v24.0.0"])
def test_with_one(program, version):
    node = program("node", f"echo {version}")
    assert Osls.at(ROOT).node == node


def test_another_version_of_osls_is_replaced_without_running_scripts(program, tmp_path, capfd):
    shutil.copy(ROOT / "package.json", tmp_path)
    (tmp_path / "node_modules").mkdir()
    installed = {"packages": {"node_modules/osls": {"version": "3.63.2"}}}
    (tmp_path / "node_modules/.package-lock.json").write_text(json.dumps(installed))
    with pytest.raises(DeployError, match="no npm"):
        Osls(tmp_path, "node").install()
    program("npm", 'echo "$@"; exit 1')
    with pytest.raises(DeployError, match="npm could not install"):
        Osls(tmp_path, "node").install()
    assert capfd.readouterr().out.startswith("ci --omit=dev --ignore-scripts")


def test_osls_inherits_no_token_profile_or_option(program, tmp_path, monkeypatch, capfd):
    for name in "TELEGRAM_BOT_TOKEN", "AWS_PROFILE", "ALLOWED_CHATS":
        monkeypatch.setenv(name, "inherited")
    node = program("node", 'echo "$TELEGRAM_BOT_TOKEN$AWS_PROFILE$ALLOWED_CHATS$AWS_REGION"')
    assert Osls(tmp_path, node).run("deploy", variables={"AWS_REGION": "given"})
    assert capfd.readouterr().out == "given\n"


def test_the_lock_holds_the_pinned_osls_and_no_registry():
    pinned = json.loads((ROOT / "package.json").read_text())["dependencies"]["osls"]
    packages = json.loads((ROOT / "package-lock.json").read_text())["packages"]
    assert packages["node_modules/osls"]["version"] == pinned
    assert not any("resolved" in entry for entry in packages.values())


class TestSigningIn:
    @pytest.fixture(autouse=True)
    def no_files(self, monkeypatch):
        for name in "AWS_CONFIG_FILE", "AWS_SHARED_CREDENTIALS_FILE", "BOTO_CONFIG":
            monkeypatch.setenv(name, os.devnull)

    @pytest.mark.parametrize(
        ("missing", "advice"),
        [("AWS_DEFAULT_REGION", "Set AWS_REGION"), ("AWS_ACCESS_KEY_ID", "aws configure")],
    )
    def test_what_is_missing_is_named(self, monkeypatch, missing, advice):
        monkeypatch.delenv(missing)
        with pytest.raises(DeployError, match=advice):
            sign_in()

    def test_an_unknown_profile(self, monkeypatch):
        monkeypatch.setenv("AWS_PROFILE", "nobody")
        with pytest.raises(DeployError, match=r"nobody.*could not be found"):
            sign_in()

    @pytest.mark.usefixtures("empty_account")
    def test_osls_is_given_the_account_that_was_checked(self, monkeypatch):
        monkeypatch.setenv("AWS_REGION", "eu-west-1")
        assert sign_in().as_environment() == {
            "AWS_ACCESS_KEY_ID": "testing",
            "AWS_SECRET_ACCESS_KEY": "testing",
            "AWS_REGION": "eu-west-1",
        }
