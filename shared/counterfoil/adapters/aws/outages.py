"""Translates botocore's errors into `Unavailable`."""

from collections.abc import Iterator
from contextlib import contextmanager

from botocore.exceptions import BotoCoreError, ClientError

from counterfoil.domain.errors import Unavailable


@contextmanager
def outage_as(code: str, service: str) -> Iterator[None]:
    """Raise botocore's errors as `Unavailable` with this code. `service` is named in the message."""
    try:
        yield
    except ClientError as error:
        raise Unavailable(code, f"{service} answered {error.response['Error'].get('Code')}.") from error
    except BotoCoreError as error:
        raise Unavailable(code, f"{service} could not be reached ({type(error).__name__}).") from error
