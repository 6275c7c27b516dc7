"""The rig's servers. The slow ones start once, when a test first asks for them."""

import os
from contextlib import contextmanager
from pathlib import Path

import certifi
import pytest

from tests.e2e.aws.rig import bedrock as bedrock_rig
from tests.e2e.aws.rig import cdk
from tests.e2e.aws.rig import ministack as ministack_rig
from tests.e2e.aws.rig.deployment import Deployed
from tests.e2e.aws.rig.opensearch import opensearch
from tests.e2e.aws.rig.serverless import serverless
from tests.e2e.aws.rig.tools import MissingTool


@pytest.hookimpl(tryfirst=True)  # before xdist reads the groups
def pytest_collection_modifyitems(items):
    """The faults need Titan and a quiet stack, and a reindex is quick only before the black-box suite has filled it."""
    last = ["test_faults.py", "test_commands.py", "test_restore.py", "test_blackbox.py"]
    for item in items:
        if item.get_closest_marker("aws"):  # the first to ask for a server waits for its download too
            item.add_marker(pytest.mark.timeout(600, func_only=True))
            item.add_marker(pytest.mark.xdist_group("deployed" if "deployed" in item.fixturenames else "parts"))
    items.sort(key=lambda item: last.index(item.path.name) if item.path.name in last else -1)


def pytest_terminal_summary(terminalreporter):
    """Shows what tests have counted, with `record_property`."""
    for report in terminalreporter.getreports("passed"):
        for name, value in report.user_properties:
            terminalreporter.write_line(f"{name}: {value}")


@contextmanager
def tools_required_in_ci():
    try:
        yield
    except MissingTool as missing:
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)(str(missing))


@pytest.fixture(scope="session")
def lambdas_bedrock(embedder):
    with bedrock_rig.bedrock(embedder) as service:
        yield service


@pytest.fixture(scope="session")
def ministack(lambdas_bedrock):
    with tools_required_in_ci(), ministack_rig.ministack(lambdas_bedrock.environment) as stack:
        yield stack


@pytest.fixture(scope="session")
def deployed(ministack, lambdas_bedrock, opensearch_url, tmp_path_factory):
    """The product, as `make deploy` leaves it. A test puts back whatever it breaks."""
    trusted = tmp_path_factory.mktemp("trust") / "bundle.pem"
    trusted.write_text(Path(os.environ.get("SSL_CERT_FILE", certifi.where())).read_text())
    with trusted.open("a") as bundle:
        bundle.write(f"\n{ministack.certificate.read_text()}")
    with tools_required_in_ci(), serverless(opensearch_url) as collection, pytest.MonkeyPatch.context() as patch:
        patch.setenv("SSL_CERT_FILE", str(trusted))
        product = Deployed(ministack, collection, lambdas_bedrock)
        run = product.deploy()
        assert run.returncode == 0, run.stdout + run.stderr[-8000:]
        product.first_output = run.stdout
        yield product


@pytest.fixture(scope="session")
def bootstrapped(ministack):
    """The same emulator, ready for `cdk.deploy`."""
    with tools_required_in_ci():
        cdk.bootstrap(ministack)
    return ministack


@pytest.fixture(scope="session")
def opensearch_url():
    with tools_required_in_ci(), opensearch() as url:
        yield url


@pytest.fixture
def collection(opensearch_url):
    with serverless(opensearch_url) as proxy:
        yield proxy


@pytest.fixture
def bedrock(embedder):
    with bedrock_rig.bedrock(embedder) as service:
        yield service
