"""The Index port on OpenSearch. Importing this does not import opensearch-py, which the first call does."""

from counterfoil.adapters.aws.opensearch.connection import Service
from counterfoil.adapters.aws.opensearch.index import OpenSearchIndex
from counterfoil.adapters.aws.opensearch.mapping import index_name

__all__ = ["OpenSearchIndex", "Service", "index_name"]
