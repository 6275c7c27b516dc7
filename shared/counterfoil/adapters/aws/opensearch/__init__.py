"""The Index and Listing ports on OpenSearch. opensearch-py is imported at the first request, not with this package."""
