"""These tests know only a URL, a key and an owner's sign-in, so they run against either backend.

They start a server of their own, unless COUNTERFOIL_TEST_ACCESS holds `{url, key, email, password}` as JSON.
COUNTERFOIL_TEST_OTHER_ACCESS then holds the same for a second workspace.
A test keeps to namespaces that it made, and puts back any setting of the workspace that it changes.
"""

import json
import os
import uuid

import pytest

from testkit.servers import Access, ServerProcess


@pytest.fixture(scope="session")
def own_server(tmp_path_factory):
    with ServerProcess(tmp_path_factory.mktemp("blackbox")) as server:
        yield server


def _workspace(request, variable):
    if os.environ.get("COUNTERFOIL_TEST_ACCESS"):
        return Access(**json.loads(os.environ[variable]))
    return request.getfixturevalue("own_server").new_workspace()


@pytest.fixture(scope="session")
def access(request):
    return _workspace(request, "COUNTERFOIL_TEST_ACCESS")


@pytest.fixture(scope="session")
def other_access(request):
    return _workspace(request, "COUNTERFOIL_TEST_OTHER_ACCESS")


@pytest.fixture(scope="session")
def owner(access):
    return access.owner()


@pytest.fixture(scope="session")
def new_namespace(owner):
    return lambda **fields: owner.new_namespace(f"test-{uuid.uuid4().hex[:12]}", **fields)


@pytest.fixture
def api(owner, new_namespace):
    """A key bound to one new namespace."""
    with owner.new_key(new_namespace()["id"]) as client:
        yield client
