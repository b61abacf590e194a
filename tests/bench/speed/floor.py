"""The floor: the standard library alone, on connections that last, signing its own requests to AWS.

It plays no game. The event tells it which calls to make, and with what.
"""

import hashlib
import hmac
import json
import os
import ssl
import time
from functools import cache
from http.client import HTTPSConnection

TARGETS = {"dynamodb": "DynamoDB_20120810", "sqs": "AmazonSQS", "ssm": "AmazonSSM"}
TLS = ssl.create_default_context()


@cache
def connection(service):
    url = os.environ["AWS_ENDPOINT_URL" if service in TARGETS else "TELEGRAM_API_URL"]
    return HTTPSConnection(url.removeprefix("https://"), context=TLS)


def post(service, path, headers, body):
    connection(service).request("POST", path, body, headers)
    return json.load(connection(service).getresponse())


def sha256(text):
    return hashlib.sha256(text.encode()).hexdigest()


def call_aws(service, name, params):
    body, stamp = json.dumps(params), time.strftime("%Y%m%dT%H%M%SZ", time.gmtime())
    headers = {
        "content-type": "application/x-amz-json-1.0",
        "host": connection(service).host,
        "x-amz-date": stamp,
        "x-amz-target": f"{TARGETS[service]}.{name}",
    }
    names, lines = ";".join(headers), "".join(f"{key}:{value}\n" for key, value in headers.items())
    scope = f"{stamp[:8]}/{os.environ['AWS_DEFAULT_REGION']}/{service}/aws4_request"
    request = "\n".join(["POST", "/", "", lines, names, sha256(body)])
    key = f"AWS4{os.environ['AWS_SECRET_ACCESS_KEY']}".encode()
    for part in *scope.split("/"), "\n".join(["AWS4-HMAC-SHA256", stamp, scope, sha256(request)]):
        key = hmac.digest(key, part.encode(), "sha256")
    headers["authorization"] = (
        f"AWS4-HMAC-SHA256 Credential={os.environ['AWS_ACCESS_KEY_ID']}/{scope}, "
        f"SignedHeaders={names}, Signature={key.hex()}"
    )
    return post(service, "/", headers, body)


_parameter = call_aws(
    "ssm", "GetParameter", {"Name": os.environ["SECRETS_PARAMETER"], "WithDecryption": True}
)
TOKEN = json.loads(_parameter["Parameter"]["Value"])["token"]


def webhook(event, context):
    json.loads(event["body"])
    for service, name, params in event["calls"]:
        if service in TARGETS:
            call_aws(service, name, params)
        else:
            post(service, f"/bot{TOKEN}/{name}", {"content-type": "application/json"}, json.dumps(params))
    return {"statusCode": 200}
