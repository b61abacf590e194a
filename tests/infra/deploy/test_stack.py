"""What serverless.yml and the code have to agree on."""

import json
from pathlib import Path

import pytest
import yaml

from bot.app.delivery import LEASE_SECONDS, SHOW_SECONDS
from infra.aws.clients import SecretsError, read_secrets
from infra.deploy import data_table, package, stack
from infra.telegram.client import CALL_SECONDS
from tests import aws

# BaseLoader reads every value as text and passes over CloudFormation's tags.
STACK = yaml.load((Path(__file__).parents[3] / "serverless.yml").read_text(), yaml.BaseLoader)
PROVIDER = STACK["provider"]
RESOURCES = STACK["resources"]["Resources"]
PARAMETER = "/thirteen/prod/secrets"


@pytest.fixture
def settings():
    with aws.mock_stack() as settings:
        yield settings


def test_the_stack_runs_the_zip_that_we_build():
    assert STACK["package"]["artifact"] == package.ARTIFACT.as_posix()
    assert PROVIDER["runtime"] == f"python{package.PYTHON}"
    assert PROVIDER["architecture"] == "arm64"
    assert all(platform.endswith("aarch64") for platform in package.PLATFORMS)


def test_the_tests_table_has_the_keys_of_the_real_one(settings):
    mocked = aws.client("dynamodb").describe_table(TableName=settings["TABLE_NAME"])["Table"]
    for part in "KeySchema", "AttributeDefinitions":
        assert mocked[part] == RESOURCES["Table"]["Properties"][part]


def test_each_time_out_outlasts_the_one_inside_it():
    longest_hold, hung_aws_call, webhook_patience = 8, 4, 60
    timeout = int(PROVIDER["timeout"])
    visibility = int(RESOURCES["ClockQueue"]["Properties"]["VisibilityTimeout"])
    assert longest_hold + 2 <= CALL_SECONDS
    # The last send starts as late as it may, and then the alarm and the record each hang.
    assert SHOW_SECONDS + CALL_SECONDS + 2 * hung_aws_call < timeout < LEASE_SECONDS < visibility
    assert timeout < webhook_patience


def test_the_roles_name_every_action_and_resource():
    roles = [RESOURCES[f"{name.title()}Role"] for name in STACK["functions"]]
    # A socket's id is not known beforehand, so that one resource is any connection to our own API.
    assert "*" not in json.dumps([roles, STACK["custom"]]).replace("/*/@connections/*", "")


def test_the_commands_look_for_what_the_stack_makes():
    assert f"{STACK['service']}-{PROVIDER['stage']}" == stack.STACK
    assert [f"{stack.STACK}-{name}" for name in STACK["functions"]] == [stack.WEBHOOK, stack.CLOCK]
    assert (
        RESOURCES["Table"]["Properties"]["TimeToLiveSpecification"]["AttributeName"]
        == data_table.EXPIRY_ATTRIBUTE
    )


def test_the_alarms_count_what_either_function_logs():
    filters = [each["Properties"] for each in RESOURCES.values() if each["Type"] == "AWS::Logs::MetricFilter"]
    assert [(each["FilterPattern"], each["LogGroupName"]) for each in filters] == [
        (f"${{self:custom.{kind}.pattern}}", f"{name.title()}LogGroup")
        for kind in ("loggedError", "limitWarning")
        for name in STACK["functions"]
    ]
    (warned,) = STACK["custom"]["limitWarning"]["metric"]
    assert RESOURCES["LimitAlarm"]["Properties"]["MetricName"] == warned["MetricName"]
    (counted,) = STACK["custom"]["loggedError"]["metric"]
    watched = [
        each.get("MetricStat", {}).get("Metric") for each in RESOURCES["ErrorsAlarm"]["Properties"]["Metrics"]
    ]
    assert {"Namespace": counted["MetricNamespace"], "MetricName": counted["MetricName"]} in watched


def test_no_secret_is_in_the_environment():
    assert PROVIDER["environment"].keys().isdisjoint({"TELEGRAM_BOT_TOKEN", "WEBHOOK_SECRET"})


@pytest.mark.usefixtures("settings")
class TestTheSecretsParameter:
    def keep(self, text):
        aws.client("ssm").put_parameter(Name=PARAMETER, Value=text, Type="SecureString", Overwrite=True)

    def test_it_gives_both_secrets(self):
        self.keep(json.dumps({"token": "123:abc", "webhook_secret": "hush"}))
        assert read_secrets(PARAMETER) == ("123:abc", "hush")

    @pytest.mark.parametrize(
        "text",
        ["123:abc", '["123:abc"]', '{"token": "123:abc"}', '{"token": "123:abc", "webhook_secret": ""}'],
    )
    def test_other_contents_are_refused_without_being_quoted(self, text):
        self.keep(text)
        with pytest.raises(SecretsError, match="must hold") as caught:
            read_secrets(PARAMETER)
        assert "123:abc" not in str(caught.value)

    def test_a_missing_one_is_named(self):
        with pytest.raises(SecretsError, match="/missing failed: ParameterNotFound"):
            read_secrets("/missing")
