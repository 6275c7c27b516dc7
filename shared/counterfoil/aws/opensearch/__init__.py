"""The Index port on OpenSearch. Importing this does not import opensearch-py, which the first call does."""

from counterfoil.aws.opensearch.connection import Service
from counterfoil.aws.opensearch.index import OpenSearchIndex
from counterfoil.aws.opensearch.mapping import index_name

__all__ = ["OpenSearchIndex", "Service", "index_name"]
