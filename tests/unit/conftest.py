"""Unit tests use no server and no model."""

import pytest


@pytest.fixture(scope="session")
def embedder():
    """Refuse the model, and with it every fixture that starts a server."""
    pytest.fail("A test that needs the model or a server belongs in tests/integration.")
