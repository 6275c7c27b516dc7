"""A pytest plugin for the tests marked `aws`. Each slow server starts when a test first asks for it, and only once.

Fixtures import what they need, so that the other tests do not wait for it.
"""

import pytest

from tests.support.tools import skip_if_tool_missing

# The faults need Titan and a quiet stack, and a reindex is quick only before the black-box suite has filled it.
_RUN_LAST = ["test_faults.py", "test_commands.py", "test_restore.py", "test_blackbox.py"]


@pytest.hookimpl(tryfirst=True)  # before xdist reads the groups
def pytest_collection_modifyitems(items):
    """Keep the tests of the deployment on one worker and in order, and the other AWS tests on another."""
    rank = {}
    for item in items:
        if item.get_closest_marker("aws"):  # the first to ask for a server waits for its download too
            item.add_marker(pytest.mark.timeout(600, func_only=True))
            item.add_marker(pytest.mark.xdist_group("deployed" if "deployed" in item.fixturenames else "parts"))
            if item.path.name in _RUN_LAST:
                rank[item] = _RUN_LAST.index(item.path.name)
    items.sort(key=lambda item: rank.get(item, -1))


def pytest_terminal_summary(terminalreporter):
    """Show what tests have counted with `record_property`."""
    for report in terminalreporter.getreports("passed"):
        for name, value in report.user_properties:
            terminalreporter.write_line(f"{name}: {value}")


@pytest.fixture(scope="session")
def lambdas_bedrock(embedder):
    """The Bedrock stand-in that the emulator's Lambdas call."""
    from testkit.aws.bedrock import bedrock

    with bedrock(embedder) as service:
        yield service


@pytest.fixture(scope="session")
def ministack(lambdas_bedrock):
    from testkit.aws.ministack import ministack

    with skip_if_tool_missing(), ministack(lambdas_bedrock.environment) as stack:
        yield stack


@pytest.fixture(scope="session")
def opensearch_url():
    from testkit.aws.opensearch import opensearch

    with skip_if_tool_missing(), opensearch() as url:
        yield url


@pytest.fixture
def collection(opensearch_url):
    from testkit.aws.serverless import serverless

    with serverless(opensearch_url) as proxy:
        yield proxy


@pytest.fixture
def bedrock(embedder):
    from testkit.aws.bedrock import bedrock

    with bedrock(embedder) as service:
        yield service
