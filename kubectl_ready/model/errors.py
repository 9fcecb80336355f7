"""Errors that are the user's to read: one message, no traceback, exit code 2."""


class ReadyError(Exception):
    """The question cannot be answered. The message names the cause and holds no credential."""


class UsageError(ReadyError):
    """The command line or a file that it names is wrong."""


class Unreachable(ReadyError):
    """Nothing can be read: no connection, a TLS failure, or credentials that are refused."""


class Unreadable(ReadyError):
    """One request failed while others may work. It says nothing about whether an object exists."""

    def __init__(self, message: str, status: int | None = None) -> None:
        super().__init__(message)
        self.status = status
        """The HTTP status, or None if no answer came."""
