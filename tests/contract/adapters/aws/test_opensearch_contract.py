from uuid import uuid4

import pytest

from counterfoil.adapters.aws.opensearch.index import OpenSearchIndex
from testkit.aws.serverless import serverless
from tests.contract.ports.index import IndexContract
from tests.contract.ports.listing import ListingContract

pytestmark = pytest.mark.aws


@pytest.fixture(scope="module")
def index(opensearch_url, embedder):
    with serverless(opensearch_url, lag_seconds=1) as collection:
        # The index keeps its default lag of 10 seconds, which gives a busy machine time: the suite waits three lags.
        index = OpenSearchIndex(collection.url, uuid4().hex, embedder.dimensions, service="aoss", search_timeout=20)
        index.ensure_index()
        yield index


class TestServerlessIndex(IndexContract):
    pass


class TestServerlessListing(ListingContract):
    pass
