"""Settings and fixtures for every tier. Fixtures import what they need, so that unit tests start quickly."""

import os
from contextlib import ExitStack
from pathlib import Path

import pytest
from hypothesis import settings

os.environ.update(
    AWS_EC2_METADATA_DISABLED="true",
    AWS_ACCESS_KEY_ID="testing",
    AWS_SECRET_ACCESS_KEY="testing",
    AWS_DEFAULT_REGION="us-east-1",
    HF_HUB_DISABLE_TELEMETRY="1",
    LC_MESSAGES="C",
)
# With these unset too, a new data folder gets the English model in any developer's locale.
for name in ("LC_ALL", "LANGUAGE"):
    os.environ.pop(name, None)

pytest.register_assert_rewrite("testkit", "tests.support")
pytest_plugins = ["tests.support.aws"]

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=100)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def shared_data():
    """The folder of public test data. The project may not ship it, so its tests skip without it, even in CI."""
    folder = Path(__file__).parents[2] / "shared" / "data"
    if not folder.is_dir():
        pytest.skip("the public test data is not beside this checkout, in ../shared/data")
    return folder


@pytest.fixture(scope="session")
def embedder():
    from counterfoil.adapters.models.onnx_models import load_embedder

    return load_embedder()


@pytest.fixture
def start_server(tmp_path, embedder):
    """Start a `ServerThread` with these settings, and stop it after the test."""
    from testkit.servers import ServerThread

    with ExitStack() as running:
        yield lambda **chosen: running.enter_context(ServerThread(tmp_path / "data", embedder, **chosen))


@pytest.fixture
def server(start_server):
    return start_server()


@pytest.fixture
def access(server):
    return server.new_workspace()


@pytest.fixture
def api(access):
    with access.client() as client:
        yield client


@pytest.fixture
def owner(access):
    return access.owner()


@pytest.fixture
def agent(owner):
    from testkit.receivers import new_agent

    return new_agent(owner)


@pytest.fixture
def receiver():
    from testkit.receivers import Receiver

    with Receiver() as listening:
        yield listening
