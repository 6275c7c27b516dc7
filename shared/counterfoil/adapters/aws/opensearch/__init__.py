"""The Index and Listing ports on OpenSearch. opensearch-py is imported at the first request, not with this package."""

from counterfoil.adapters.aws.opensearch.connection import Service
from counterfoil.adapters.aws.opensearch.documents import index_name
from counterfoil.adapters.aws.opensearch.index import OpenSearchIndex

__all__ = ["OpenSearchIndex", "Service", "index_name"]
