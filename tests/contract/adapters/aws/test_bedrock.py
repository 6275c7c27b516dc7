import pytest

from counterfoil.adapters.models.bedrock import BedrockEmbedder
from counterfoil.domain.errors import Invalid, Unavailable
from tests.contract.ports.embedder import EmbedderContract

pytestmark = pytest.mark.aws

TITAN = "amazon.titan-embed-text-v2:0"
COHERE_V3 = "cohere.embed-multilingual-v3"
COHERE_V4 = "us.cohere.embed-v4:0"


@pytest.fixture
def titan(bedrock):
    return BedrockEmbedder(endpoint_url=bedrock.url)


class TestBedrockEmbedder(EmbedderContract):
    @pytest.fixture(params=[(TITAN, 1024), (COHERE_V3, 1024), (COHERE_V4, 512)], ids=lambda choice: choice[0])
    def model(self, request, bedrock):
        return BedrockEmbedder(*request.param, endpoint_url=bedrock.url)


def test_the_name_tells_models_and_sizes_apart_but_not_regions():
    choices = [(TITAN, 1024), (TITAN, 512), (COHERE_V4, 1024), ("eu.cohere.embed-v4:0", 1024)]
    names = [BedrockEmbedder(*choice).name for choice in choices]
    assert len(set(names)) == 3
    assert names[2] == names[3]


@pytest.mark.parametrize(("choice", "fix"), [(("gpt", 1024), TITAN), ((TITAN, 384), "256, 512, 1024")])
def test_a_wrong_setting_names_the_right_ones(choice, fix):
    with pytest.raises(Invalid, match=fix):
        BedrockEmbedder(*choice)


def test_cohere_takes_batches_and_is_told_a_query_from_a_passage(bedrock):
    cohere = BedrockEmbedder(COHERE_V3, endpoint_url=bedrock.url)
    cohere.embed_passages(["note"] * 97)
    assert (bedrock.calls[COHERE_V3], bedrock.last_body["input_type"]) == (2, "search_document")
    cohere.embed_query("note")
    assert bedrock.last_body["input_type"] == "search_query"


def test_calls_run_side_by_side_up_to_the_bound(bedrock):
    bedrock.delay_seconds = 0.2
    BedrockEmbedder(endpoint_url=bedrock.url, parallel_calls=3).embed_passages(["note"] * 9)
    assert bedrock.most_at_once == 3


def test_a_moment_of_throttling_is_retried(bedrock, titan):
    bedrock.throttled_calls = 1
    assert len(titan.embed_query("note")) == 1024
    assert bedrock.calls[TITAN] == 2


def test_lasting_throttling_is_raised_without_trying_every_passage(bedrock, titan):
    bedrock.throttled = True
    with pytest.raises(Unavailable) as raised:
        titan.embed_passages(["note"] * 200)
    assert raised.value.code == "embedder_throttled"
    assert bedrock.calls[TITAN] < 100


@pytest.mark.parametrize(
    ("error", "code", "words", "calls"),
    [
        ("AccessDeniedException", "embedder_refused", "bedrock:InvokeModel", 1),
        ("ValidationException", "embedder_refused", "inference profile", 1),
        ("ResourceNotFoundException", "embedder_refused", "this region offers", 1),
        ("ServiceUnavailableException", "embedder_unavailable", "ServiceUnavailableException", 2),
    ],
)
def test_a_refusal_is_told_from_an_outage(bedrock, titan, error, code, words, calls):
    bedrock.error = error
    with pytest.raises(Unavailable, match=words) as raised:
        titan.embed_query("note")
    assert (raised.value.code, bedrock.calls[TITAN]) == (code, calls)


def test_a_query_gives_up_where_a_passage_waits(bedrock):
    bedrock.delay_seconds = 0.5
    impatient = BedrockEmbedder(endpoint_url=bedrock.url, query_timeout=0.1)
    with pytest.raises(Unavailable, match="ReadTimeout"):
        impatient.embed_query("note")
    assert len(impatient.embed_passages(["note"])) == 1
