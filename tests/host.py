"""Runs the `thirteen` command as the bot's host would."""

from click.testing import CliRunner

from infra.cli.main import main


def thirteen(*words, status=0, answer=None, **env):
    result = CliRunner().invoke(main, list(map(str, words)), answer, env, catch_exceptions=False)
    assert result.exit_code == status, result.output
    return result.output
