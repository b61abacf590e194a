"""The store on DynamoDB."""

import secrets
from typing import TYPE_CHECKING

from infra.aws import clients
from infra.storage.store import Conflict, DamagedItem, Item, Key, StoreError

if TYPE_CHECKING:
    from mypy_boto3_dynamodb.type_defs import AttributeValueTypeDef

_Attributes = dict[str, "AttributeValueTypeDef"]


class DynamoStore:
    """Keeps versioned items in one DynamoDB table, with conditional writes."""

    def __init__(self, table_name: str) -> None:
        self._table = table_name
        with clients.failing_as(StoreError, "Setting up DynamoDB"):
            self._client = clients.dynamodb()

    def get(self, key: Key) -> Item | None:
        if not (stored := self._read(key)):
            return None
        if not (item := _item(stored)):
            raise DamagedItem(key)
        return item

    def put(self, key: Key, item: Item) -> None:
        if item.version == 1:
            self._write(key, item, "attribute_not_exists(pk)", {})
        else:
            self._write(key, item, "version = :old", {":old": {"N": str(item.version - 1)}})

    def replace(self, key: Key, item: Item, aside: Key, aside_expires: int) -> None:
        stored = self._read(key)
        if not stored or (old.version if (old := _item(stored)) else 0) != item.version - 1:
            raise Conflict(key)
        with clients.failing_as(StoreError, "DynamoDB PutItem"):
            copy = stored | _key(aside) | {"expires": {"N": str(aside_expires)}}
            self._client.put_item(TableName=self._table, Item=copy)
        # A malformed row may have no version, but any write of ours since would have left a new id.
        if "write_id" in stored:
            self._write(key, item, "write_id = :old", {":old": stored["write_id"]})
        else:
            self._write(key, item, "attribute_not_exists(write_id)", {})

    def _read(self, key: Key) -> _Attributes | None:
        with clients.failing_as(StoreError, "DynamoDB GetItem"):
            return self._client.get_item(TableName=self._table, Key=_key(key), ConsistentRead=True).get(
                "Item"
            )

    def _write(self, key: Key, item: Item, unchanged: str, values: _Attributes) -> None:
        # boto3 repeats a write whose reply was lost. The id lets the repeat know its own work.
        write_id: AttributeValueTypeDef = {"B": secrets.token_bytes(8)}
        stored = _key(key)
        stored.update(body={"B": item.body}, version={"N": str(item.version)}, write_id=write_id)
        if item.expires is not None:
            stored["expires"] = {"N": str(item.expires)}

        with clients.failing_as(StoreError, "DynamoDB PutItem"):
            try:
                self._client.put_item(
                    TableName=self._table,
                    Item=stored,
                    ConditionExpression=f"{unchanged} OR write_id = :mine",
                    ExpressionAttributeValues=values | {":mine": write_id},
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


def _item(stored: _Attributes) -> Item | None:
    """None for a malformed row."""
    try:
        expires = int(stored["expires"]["N"]) if "expires" in stored else None
        item = Item(stored["body"]["B"], int(stored["version"]["N"]), expires)
    except (KeyError, ValueError):
        return None
    return item if item.version > 0 else None
