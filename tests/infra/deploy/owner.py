"""Someone at a terminal, with a moto account and bots on the local Telegram."""

import json

import httpx
from click.testing import CliRunner

from infra.aws.clients import read_secrets
from infra.cli import main as cli
from infra.deploy.data_table import TABLE
from infra.deploy.stack import CLOCK, STACK, WEBHOOK
from infra.function_url import request_event
from infra.settings import Settings
from infra.web import routes
from tests.aws import client

GAME = {"pk": {"S": "chat#-1"}, "sk": {"S": "table#0"}}


class Owner:
    def __init__(self, *bots):
        self.bots = bots

    def run(self, *arguments, typing=None, **environment):
        result = CliRunner().invoke(cli.main, arguments, typing, environment, catch_exceptions=False)
        for bot in self.bots:
            assert bot.token not in result.output
            assert not bot.webhook_secret or bot.webhook_secret not in result.output
        return result

    def does(self, *arguments, **more):
        result = self.run(*arguments, **more)
        assert result.exit_code == 0, result.output
        return result.output

    def fails(self, *arguments, **more):
        result = self.run(*arguments, **more)
        assert result.exit_code != 0, result.output
        return result.output


def function_settings(name=WEBHOOK):
    return client("lambda").get_function_configuration(FunctionName=name)["Environment"]["Variables"]


def is_serving(bot):
    """Whether a function that started now would get this bot's updates, accept them and answer as it."""
    settings = function_settings()
    return (
        client("lambda").get_function_url_config(FunctionName=WEBHOOK)["FunctionUrl"] == bot.webhook_url
        and read_secrets(settings["SECRETS_PARAMETER"]) == (bot.token, bot.webhook_secret)
        and settings["TELEGRAM_BOT_USERNAME"] == bot.username
    )


def offers_the_page(bot):
    """Whether both functions and the menu button have the address of the webhook's function."""
    address = bot.webhook_url.rstrip("/")
    given = {function_settings(name).get("APP_URL") for name in (WEBHOOK, CLOCK)}
    return given == {address} and bot.menu_buttons[None]["web_app"]["url"] == f"{address}/app/"


def change_settings(**changes):
    """As by hand in the console. None removes a setting."""
    for name in WEBHOOK, CLOCK:
        settings = {key: value for key, value in (function_settings(name) | changes).items() if value}
        client("lambda").update_function_configuration(FunctionName=name, Environment={"Variables": settings})


class FunctionUrl:
    """Stands in for `httpx.get`, and asks the handler: moto's Function URLs are names on the internet."""

    def __init__(self):
        self.statuses = {}
        """By path, what to answer in the handler's place."""

    def __call__(self, url, timeout):
        address = client("lambda").get_function_url_config(FunctionName=WEBHOOK)["FunctionUrl"]
        assert url.startswith(address.rstrip("/"))
        path, given = httpx.URL(url).path, function_settings()
        if path in self.statuses:
            return httpx.Response(self.statuses[path])
        token, secret = read_secrets(given["SECRETS_PARAMETER"])
        settings = Settings(token, webhook_secret=secret, app_url=given["APP_URL"])
        reply = routes.webhook(request_event("GET", path, {}), settings)
        return httpx.Response(reply["statusCode"], headers=reply["headers"])


def parameters():
    return sorted(entry["Name"] for entry in client("ssm").describe_parameters()["Parameters"])


def stacks():
    return [stack["StackName"] for stack in client("cloudformation").describe_stacks()["Stacks"]]


def store_a_game():
    client("dynamodb").put_item(TableName=TABLE, Item=GAME)


def has_the_game():
    return "Item" in client("dynamodb").get_item(TableName=function_settings()["TABLE_NAME"], Key=GAME)


class QuickOsls:
    """Stands in for osls, which takes seconds, with the outline of its stack."""

    def __init__(self):
        self.works = True
        self.runs = 0

    def __call__(self, command, *arguments, variables):
        formation = client("cloudformation")
        self.runs += 1
        if self.works and command == "remove":
            formation.delete_stack(StackName=STACK)
        elif self.works:
            change = formation.update_stack if stacks() else formation.create_stack
            change(StackName=STACK, TemplateBody=json.dumps({"Resources": _outline(variables)}))
        return self.works


def _outline(variables):
    def resource(kind, **properties):
        return {"Type": f"AWS::{kind}", "Properties": properties}

    def arn(name):
        return {"Fn::GetAtt": [name, "Arn"]}

    def function(name):
        settings = {**variables, "TABLE_NAME": TABLE, "CLOCK_QUEUE_URL": {"Ref": "Queue"}}
        settings["SOCKET_URL"] = "ws://127.0.0.1:9"
        return resource(
            "Lambda::Function",
            FunctionName=name,
            Code={"ZipFile": "pass"},
            Runtime="python3.13",
            Handler="index.handler",
            Role=arn("Role"),
            Environment={"Variables": settings},
        )

    table = resource(
        "DynamoDB::Table",
        TableName=TABLE,
        BillingMode="PAY_PER_REQUEST",
        KeySchema=[{"AttributeName": "pk", "KeyType": "HASH"}, {"AttributeName": "sk", "KeyType": "RANGE"}],
        AttributeDefinitions=[{"AttributeName": name, "AttributeType": "S"} for name in GAME],
    )
    return {
        **({} if variables["TABLE_IS_KEPT"] else {"Table": {**table, "DeletionPolicy": "Retain"}}),
        "Role": resource("IAM::Role", AssumeRolePolicyDocument={}),
        "Dead": resource("SQS::Queue", QueueName="dead"),
        "Queue": resource(
            "SQS::Queue", RedrivePolicy={"deadLetterTargetArn": arn("Dead"), "maxReceiveCount": 9}
        ),
        "Webhook": function(WEBHOOK),
        "Clock": function(CLOCK),
        "Url": resource("Lambda::Url", TargetFunctionArn=arn("Webhook"), AuthType="NONE"),
        "Trigger": resource(
            "Lambda::EventSourceMapping", EventSourceArn=arn("Queue"), FunctionName=arn("Clock")
        ),
    }
