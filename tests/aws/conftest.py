"""The rig's servers. The slow ones start once, when a test first asks for them."""

import os
from contextlib import contextmanager

import pytest

from tests.aws.rig import bedrock as bedrock_rig
from tests.aws.rig import cdk
from tests.aws.rig import ministack as ministack_rig
from tests.aws.rig.opensearch import opensearch
from tests.aws.rig.serverless import serverless
from tests.aws.rig.tools import MissingTool


@contextmanager
def tools_required_in_ci():
    try:
        yield
    except MissingTool as missing:
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)(str(missing))


@pytest.fixture(scope="session")
def ministack():
    with tools_required_in_ci(), ministack_rig.ministack() as stack:
        yield stack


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
