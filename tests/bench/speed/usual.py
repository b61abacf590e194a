"""The usual way: PTB's `Application`, built and initialised in each invocation, and `boto3.resource`.

It plays no game. The event tells it which calls to make, and with what.
"""

import asyncio
import base64
import json
import os
from functools import cache

import boto3
from telegram import InlineKeyboardButton, InlineKeyboardMarkup, Update
from telegram.ext import Application, CallbackQueryHandler

_parameter = boto3.client("ssm").get_parameter(Name=os.environ["SECRETS_PARAMETER"], WithDecryption=True)
TOKEN = json.loads(_parameter["Parameter"]["Value"])["token"]
TABLE = boto3.resource("dynamodb").Table(os.environ["TABLE_NAME"])


@cache
def sqs():
    return boto3.client("sqs")


def plain(attributes):
    read = {"S": str, "N": int, "B": base64.b64decode}
    return {name: read[kind](text) for name, value in attributes.items() for kind, text in value.items()}


async def make(bot, name, params):
    if markup := params.get("reply_markup"):
        rows = [[InlineKeyboardButton(**key) for key in row] for row in markup["inline_keyboard"]]
        params["reply_markup"] = InlineKeyboardMarkup(rows)
    match name:
        case "GetItem":
            TABLE.get_item(Key=plain(params["Key"]), ConsistentRead=True)
        case "PutItem":
            TABLE.put_item(
                Item=plain(params["Item"]),
                ConditionExpression=params["ConditionExpression"],
                ExpressionAttributeValues=plain(params["ExpressionAttributeValues"]),
            )
        case "SendMessage":
            sqs().send_message(**params)
        case "answerCallbackQuery" | "editMessageText" | "deleteMessage":
            await getattr(bot, name)(**params)
        case _:
            await bot.do_api_request(name, params)


async def handle(event):
    async def tapped(update, context):
        for _, name, params in event["calls"]:
            await make(context.bot, name, params)

    application = Application.builder().token(TOKEN).base_url(os.environ["TELEGRAM_API_URL"] + "/bot").build()
    application.add_handler(CallbackQueryHandler(tapped))
    async with application:
        await application.process_update(Update.de_json(json.loads(event["body"]), application.bot))


def webhook(event, context):
    asyncio.run(handle(event))
    return {"statusCode": 200}
