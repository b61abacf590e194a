"""The store on DynamoDB."""

import secrets
from typing import TYPE_CHECKING

from infra.aws import clients
from infra.storage.store import Conflict, DamagedItem, Item, Key, StoreError

if TYPE_CHECKING:
    from mypy_boto3_dynamodb.type_defs import AttributeValueTypeDef

_Attributes = dict[str, "AttributeValueTypeDef"]


class DynamoStore:
    def __init__(self, table_name: str) -> None:
        self._table = table_name
        with clients.failing_as(StoreError, "Setting up DynamoDB"):
            self._client = clients.dynamodb()

    def get(self, key: Key) -> Item | None:
        with clients.failing_as(StoreError, "DynamoDB GetItem"):
            reply = self._client.get_item(TableName=self._table, Key=_key(key), ConsistentRead=True)
        if "Item" not in reply:
            return None
        stored = reply["Item"]
        try:
            expires = int(stored["expires"]["N"]) if "expires" in stored else None
            return Item(stored["body"]["B"], int(stored["version"]["N"]), expires)
        except (KeyError, ValueError):
            raise DamagedItem(key) from None

    def put(self, key: Key, item: Item) -> None:
        # boto3 repeats a write whose reply was lost. The id lets the repeat know its own work.
        write_id: AttributeValueTypeDef = {"B": secrets.token_bytes(8)}
        stored = _key(key)
        stored.update(body={"B": item.body}, version={"N": str(item.version)}, write_id=write_id)
        if item.expires is not None:
            stored["expires"] = {"N": str(item.expires)}

        values = {":mine": write_id}
        if item.version == 1:
            unchanged = "attribute_not_exists(pk)"
        else:
            unchanged = "version = :old"
            values[":old"] = {"N": str(item.version - 1)}

        with clients.failing_as(StoreError, "DynamoDB PutItem"):
            try:
                self._client.put_item(
                    TableName=self._table,
                    Item=stored,
                    ConditionExpression=f"{unchanged} OR write_id = :mine",
                    ExpressionAttributeValues=values,
                )
            except self._client.exceptions.ConditionalCheckFailedException:
                raise Conflict(key) from None

    def keys(self, pk: str, prefix: str) -> list[Key]:
        condition = "pk = :pk"
        values: _Attributes = {":pk": {"S": pk}}
        if prefix:  # DynamoDB refuses an empty string in a key condition.
            condition += " AND begins_with(sk, :prefix)"
            values[":prefix"] = {"S": prefix}

        with clients.failing_as(StoreError, "DynamoDB Query"):
            pages = self._client.get_paginator("query").paginate(
                TableName=self._table,
                KeyConditionExpression=condition,
                ExpressionAttributeValues=values,
                ProjectionExpression="sk",
                ConsistentRead=True,
            )
            return [Key(pk, stored["sk"]["S"]) for page in pages for stored in page["Items"]]


def _key(key: Key) -> _Attributes:
    return {"pk": {"S": key.pk}, "sk": {"S": key.sk}}
