"""Deploying to a region whose Lambda has no Function URLs."""

import json

import pytest
from botocore.awsrequest import AWSResponse

from infra.deploy import commands
from infra.deploy.account import sign_in
from infra.deploy.stack import STACK
from tests.aws import client
from tests.infra.deploy.owner import parameters, stacks

pytestmark = pytest.mark.slow

UNKNOWN_OPERATION = "Unable to determine service/operation name to be authorized"


@pytest.fixture
def lambda_denies(osls, monkeypatch):
    """Has Lambda deny each question about a Function URL, for the given reason."""

    def lambda_denies(reason):
        account = sign_in()
        error = {"Error": {"Code": "AccessDeniedException", "Message": reason}}
        account.session.events.register(
            "before-call.lambda.GetFunctionUrlConfig", lambda **_: (AWSResponse("", 403, {}, None), error)
        )
        monkeypatch.setattr(commands, "sign_in", lambda: account)

    return lambda_denies


def test_it_is_refused_before_anything_is_made(owner, bot, lambda_denies):
    lambda_denies(UNKNOWN_OPERATION)
    output = owner.fails("deploy", TELEGRAM_BOT_TOKEN=bot.token)
    assert "no Function URLs in us-east-1" in output and "Set AWS_REGION" in output
    assert (stacks(), parameters(), bot.calls) == ([], [], [])


def test_a_missing_permission_is_not_blamed_on_the_region(owner, bot, lambda_denies):
    lambda_denies("User: an is not authorized to perform: lambda:GetFunctionUrlConfig")
    output = owner.fails("deploy", TELEGRAM_BOT_TOKEN=bot.token)
    assert "lambda:GetFunctionUrlConfig" in output and "AWS_REGION" not in output
    assert (stacks(), parameters()) == ([], [])


def test_what_an_earlier_try_left_there_is_explained_and_can_be_removed(owner, lambda_denies):
    only_a_bucket = {"Resources": {"Bucket": {"Type": "AWS::S3::Bucket"}}}
    client("cloudformation").create_stack(StackName=STACK, TemplateBody=json.dumps(only_a_bucket))
    lambda_denies(UNKNOWN_OPERATION)
    output = owner.fails("doctor")
    assert "no Function URLs in us-east-1" in output and "thirteen remove" in output
    owner.does("remove", "--yes")
    assert not stacks()
