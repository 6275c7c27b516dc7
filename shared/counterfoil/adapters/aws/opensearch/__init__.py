"""The Index port on OpenSearch. Importing this does not import opensearch-py, which the first call does."""

from counterfoil.adapters.aws.opensearch.connection import Service
from counterfoil.adapters.aws.opensearch.documents import index_name
from counterfoil.adapters.aws.opensearch.index import OpenSearchIndex

__all__ = ["OpenSearchIndex", "Service", "index_name"]
