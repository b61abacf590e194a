"""How the deployment's commands fail."""


class DeployError(Exception):
    """Its text is for the person at the terminal. It says what to do, and never holds a token."""
