"""The store on DynamoDB."""

import secrets
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

from bot.app.ports import Conflict, DamagedItem, Item, Key, StoreError
from infra.aws import clients

if TYPE_CHECKING:
    from mypy_boto3_dynamodb import DynamoDBClient
    from mypy_boto3_dynamodb.type_defs import AttributeValueTypeDef

_Attributes = dict[str, "AttributeValueTypeDef"]


class DynamoStore:
    """Keeps versioned items in one DynamoDB table, with conditional writes."""

    def __init__(self, table_name: str, client: "DynamoDBClient | None" = None) -> None:
        self._table = table_name
        with clients.failing_as(StoreError, "Setting up DynamoDB"):
            self._client = client or clients.dynamodb()

    def get(self, key: Key) -> Item | None:
        return _sound(key, stored) if (stored := self._read(key)) else None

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
        with clients.failing_as(StoreError, "DynamoDB PutItem"):
            try:
                self._client.put_item(
                    TableName=self._table,
                    Item=_attributes(key, item) | {"write_id": write_id},
                    ConditionExpression=f"{unchanged} OR write_id = :mine",
                    ExpressionAttributeValues=values | {":mine": write_id},
                )
            except self._client.exceptions.ConditionalCheckFailedException:
                raise Conflict(key) from None

    def delete(self, key: Key) -> None:
        with clients.failing_as(StoreError, "DynamoDB DeleteItem"):
            self._client.delete_item(TableName=self._table, Key=_key(key))

    def keys(self, pk: str, prefix: str) -> list[Key]:
        return [key for key, _stored in self._query(pk, prefix, "sk")]

    def items(self, pk: str, prefix: str) -> list[tuple[Key, Item]]:
        return [
            (key, _sound(key, stored))
            for key, stored in self._query(pk, prefix, "sk, body, version, expires")
        ]

    def _query(self, pk: str, prefix: str, attributes: str) -> list[tuple[Key, _Attributes]]:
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
                ProjectionExpression=attributes,
                ConsistentRead=True,
            )
            return [(Key(pk, stored["sk"]["S"]), stored) for page in pages for stored in page["Items"]]

    def size(self) -> int:
        """How many items there were some hours ago."""
        return self._client.describe_table(TableName=self._table)["Table"]["ItemCount"]

    def scan(self) -> Iterator[tuple[Key, Item | None]]:
        """Every item, for a backup. A malformed row is None."""
        pages = self._client.get_paginator("scan").paginate(
            TableName=self._table, ConsistentRead=True, PaginationConfig={"PageSize": 500}
        )
        for page in pages:
            for stored in page["Items"]:
                yield Key(stored["pk"]["S"], stored["sk"]["S"]), _item(stored)

    def overwrite(self, items: Iterable[tuple[Key, Item]], unwanted: Iterable[Key]) -> None:
        """Write these and delete those, whatever their versions, for a restore."""
        from boto3.dynamodb.table import BatchWriter

        with BatchWriter(self._table, self._client) as batch:
            for key in unwanted:
                batch.delete_item(Key=_key(key))
            for key, item in items:
                batch.put_item(Item=_attributes(key, item))


def _attributes(key: Key, item: Item) -> _Attributes:
    expiry: _Attributes = {} if item.expires is None else {"expires": {"N": str(item.expires)}}
    return {**_key(key), "body": {"B": item.body}, "version": {"N": str(item.version)}, **expiry}


def _key(key: Key) -> _Attributes:
    return {"pk": {"S": key.pk}, "sk": {"S": key.sk}}


def _sound(key: Key, stored: _Attributes) -> Item:
    if not (item := _item(stored)):
        raise DamagedItem(key)
    return item


def _item(stored: _Attributes) -> Item | None:
    """None for a malformed row."""
    try:
        expires = int(stored["expires"]["N"]) if "expires" in stored else None
        item = Item(stored["body"]["B"], int(stored["version"]["N"]), expires)
    except (KeyError, ValueError):
        return None
    return item if item.version > 0 else None
