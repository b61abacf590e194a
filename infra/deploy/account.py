"""Signs in to the AWS account and region that the shell's settings point to."""

import os
from dataclasses import dataclass

import boto3
from botocore.exceptions import BotoCoreError, ClientError, NoCredentialsError, ProfileNotFound

from infra.deploy.errors import DeployError

_HOW_TO_SIGN_IN = (
    "Run `aws login`, `aws configure` or `aws sso login`, choose a profile with AWS_PROFILE,"
    " or set AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY."
)


@dataclass(frozen=True)
class Account:
    """Holds a signed-in boto3 session, and the number of its AWS account."""

    session: boto3.Session
    number: str

    def __str__(self) -> str:
        return f"AWS account {self.number}, {self.region}"

    @property
    def region(self) -> str:
        return self.session.region_name

    def as_environment(self) -> dict[str, str]:
        """For osls, whose SDK ranks profiles and keys in another order and might reach another account."""
        credentials = self.session.get_credentials()
        assert credentials
        keys = credentials.get_frozen_credentials()
        names = {
            "AWS_ACCESS_KEY_ID": keys.access_key,
            "AWS_SECRET_ACCESS_KEY": keys.secret_key,
            "AWS_SESSION_TOKEN": keys.token,
            "AWS_REGION": self.region,
        }
        return {name: value for name, value in names.items() if value}


def new_session() -> boto3.Session:
    """By itself, boto3 heeds only AWS_DEFAULT_REGION."""
    session = boto3.Session(region_name=os.environ.get("AWS_REGION") or None)
    if not session.region_name:
        raise DeployError(
            "No AWS region is set. Set AWS_REGION, or run `aws configure`."
            " Choose one with Lambda Function URLs, such as eu-central-1, and use it every time."
        )
    return session


def sign_in() -> Account:
    try:
        session = new_session()
        return Account(session, session.client("sts").get_caller_identity()["Account"])
    except NoCredentialsError:
        raise DeployError(f"Found no AWS credentials. {_HOW_TO_SIGN_IN}") from None
    except ProfileNotFound as error:
        raise DeployError(f"{error}. {_HOW_TO_SIGN_IN}") from None
    except ClientError as error:
        raise DeployError(f"AWS refused the credentials ({code_of(error)}). {_HOW_TO_SIGN_IN}") from None
    except BotoCoreError as error:
        raise DeployError(
            f"Cannot sign in to AWS: {error}\nCheck the connection, the region and the credentials."
        ) from None


def code_of(error: ClientError) -> str:
    return error.response.get("Error", {}).get("Code", "")
