"""The embedders and the reranker: finding, converting and running their models."""
