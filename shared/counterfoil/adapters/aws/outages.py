"""Turns what botocore raises into the core's one word for an outage."""

from collections.abc import Iterator
from contextlib import contextmanager

from botocore.exceptions import BotoCoreError, ClientError

from counterfoil.domain.errors import Unavailable


@contextmanager
def outage_as(code: str, what: str) -> Iterator[None]:
    try:
        yield
    except ClientError as error:
        raise Unavailable(code, f"{what} answered {error.response['Error'].get('Code')}.") from error
    except BotoCoreError as error:
        raise Unavailable(code, f"{what} could not be reached ({type(error).__name__}).") from error
