"""The Reranker port on Bedrock's Rerank."""

from collections.abc import Sequence
from typing import Any

from counterfoil.adapters.aws.outages import outage_as
from counterfoil.domain.errors import Unavailable


class BedrockReranker:
    """Takes a `bedrock-agent-runtime` client. It needs `bedrock:Rerank`, and `bedrock:InvokeModel` on the model."""

    def __init__(self, client: Any, model_id: str) -> None:
        self._client = client
        self._model_arn = f"arn:{client.meta.partition}:bedrock:{client.meta.region_name}::foundation-model/{model_id}"

    def relevance(self, query: str, passages: Sequence[str]) -> list[float]:
        if not passages:
            return []
        sources = [
            {"type": "INLINE", "inlineDocumentSource": {"type": "TEXT", "textDocument": {"text": passage}}}
            for passage in passages
        ]
        model = {"modelConfiguration": {"modelArn": self._model_arn}, "numberOfResults": len(passages)}
        with outage_as("reranker_unavailable", "Bedrock"):
            pages = self._client.get_paginator("rerank").paginate(
                queries=[{"type": "TEXT", "textQuery": {"text": query}}],
                sources=sources,
                rerankingConfiguration={"type": "BEDROCK_RERANKING_MODEL", "bedrockRerankingConfiguration": model},
            )
            scores = {result["index"]: result["relevanceScore"] for page in pages for result in page["results"]}
        if scores.keys() != set(range(len(passages))):
            raise Unavailable("reranker_unavailable", "Bedrock's answer did not score every passage.")
        return [scores[at] for at in range(len(passages))]
