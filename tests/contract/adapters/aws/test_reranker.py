"""The reranker's adapter, against the loopback Bedrock."""

import boto3
import pytest
from botocore.config import Config

from counterfoil.adapters.models.bedrock import BedrockReranker
from counterfoil.domain.errors import Unavailable

pytestmark = pytest.mark.aws

MODEL = "amazon.rerank-v1:0"
PASSAGES = ["Crate 7 holds valves.", "The ferry leaves at noon.", "Tea is at four."]


@pytest.fixture
def client(bedrock):
    once = Config(retries={"total_max_attempts": 1})
    return boto3.client("bedrock-agent-runtime", endpoint_url=bedrock.url, config=once)


@pytest.mark.parametrize("per_page", [1, 1000])
def test_scores_come_back_in_the_passages_order(client, bedrock, per_page):
    bedrock.results_per_page = per_page
    scores = BedrockReranker(client, MODEL).relevance("When does the boat sail?", PASSAGES)
    assert (len(scores), scores.index(max(scores))) == (3, 1)


def test_no_passages_make_no_call(client, bedrock):
    assert (BedrockReranker(client, MODEL).relevance("ferry", []), bedrock.calls) == ([], {})


def test_a_refusal_or_a_short_answer_is_an_outage(client):
    with pytest.raises(Unavailable, match="ValidationException"):
        BedrockReranker(client, "no.such-model").relevance("ferry", PASSAGES)
    client.meta.events.register("after-call", lambda parsed, **_: parsed.update(results=parsed["results"][:1]))
    with pytest.raises(Unavailable, match="every passage"):
        BedrockReranker(client, MODEL).relevance("ferry", PASSAGES)
