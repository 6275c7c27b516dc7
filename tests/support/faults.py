"""Makes one method of a real part fail."""

from contextlib import contextmanager
from unittest.mock import patch

from counterfoil.domain.errors import Unavailable


@contextmanager
def failing(part, method, *, when=lambda *_, **__: True, after_effect=False, error=None):
    """With `after_effect` the call does its work, and only its answer is lost."""
    real = getattr(part, method)

    def faulty(*arguments, **named):
        if not when(*arguments, **named):
            return real(*arguments, **named)
        if after_effect:
            real(*arguments, **named)
        raise error or Unavailable("injected_outage", "An injected outage.")

    with patch.object(part, method, faulty):
        yield
