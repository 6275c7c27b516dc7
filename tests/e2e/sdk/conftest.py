import os
import uuid

import pytest

from counterfoil_client import Counterfoil
from testkit.servers import ServerProcess
from tests.support.installs import typescript_sdk

os.environ.update(LANGSMITH_TRACING="false", LANGCHAIN_TRACING_V2="false", OTEL_SDK_DISABLED="true")


@pytest.fixture(scope="session")
def served(tmp_path_factory):
    with ServerProcess(tmp_path_factory.mktemp("sdk")) as server:
        yield server


@pytest.fixture(scope="session")
def owner(served):
    return served.new_workspace().owner()


@pytest.fixture
def new_key(owner):
    """A key that may also erase, bound to one new namespace."""

    def make(**fields):
        namespace = owner.new_namespace(f"sdk-{uuid.uuid4().hex[:12]}", **fields)
        return owner.new_key(namespace["id"], scopes=["memory.read", "memory.write", "memory.erase"])

    return make


@pytest.fixture
def api(new_key):
    return new_key()


@pytest.fixture
def memory(api):
    with Counterfoil(api.url, api.key) as client:
        yield client


@pytest.fixture
def connected(api, monkeypatch):
    """Points every client made from the environment, in any process, at the test's server."""
    monkeypatch.setenv("COUNTERFOIL_URL", api.url)
    monkeypatch.setenv("COUNTERFOIL_API_KEY", api.key)


@pytest.fixture(scope="session")
def node_project(tmp_path_factory):
    return typescript_sdk(tmp_path_factory)
