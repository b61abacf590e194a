"""Checks, configures and deletes the DynamoDB table of games, which outlives the CloudFormation stack."""

from infra.deploy.account import Account
from infra.deploy.stack import STACK

TABLE = STACK
EXPIRY_ATTRIBUTE = "expires"


class DataTable:
    """Manages the DynamoDB table in which the deployed bot keeps its games."""

    def __init__(self, account: Account) -> None:
        self._client = account.session.client("dynamodb")

    def exists(self) -> bool:
        try:
            self._client.describe_table(TableName=TABLE)
        except self._client.exceptions.ResourceNotFoundException:
            return False
        return True

    def has_expiry(self) -> bool:
        expiry = self._client.describe_time_to_live(TableName=TABLE)["TimeToLiveDescription"]
        is_on = expiry.get("TimeToLiveStatus") in ("ENABLED", "ENABLING")
        return is_on and expiry.get("AttributeName") == EXPIRY_ATTRIBUTE

    def has_recovery(self) -> bool:
        backups = self._client.describe_continuous_backups(TableName=TABLE)["ContinuousBackupsDescription"]
        return backups.get("PointInTimeRecoveryDescription", {}).get("PointInTimeRecoveryStatus") == "ENABLED"

    def enable_expiry_and_recovery(self) -> None:
        """CloudFormation sees to neither a kept table nor a setting that was turned off by hand."""
        if not self.has_expiry():
            self._client.update_time_to_live(
                TableName=TABLE, TimeToLiveSpecification={"AttributeName": EXPIRY_ATTRIBUTE, "Enabled": True}
            )
        if not self.has_recovery():
            self._client.update_continuous_backups(
                TableName=TABLE, PointInTimeRecoverySpecification={"PointInTimeRecoveryEnabled": True}
            )

    def delete(self) -> None:
        if self.exists():
            self._client.delete_table(TableName=TABLE)
            self._client.get_waiter("table_not_exists").wait(TableName=TABLE, WaiterConfig={"Delay": 5})
