"""Defines the error with which a deployment command stops."""


class DeployError(Exception):
    """Stops a deployment command. Its text tells the person running it what to do, and holds no token."""
