"""The Reranker port on ONNX Runtime, for cross-encoders that give one score."""

from collections.abc import Sequence

from tokenizers import Tokenizer, Truncation

from counterfoil.adapters.models.model_files import ModelFiles, find_model, model_unavailable
from counterfoil.adapters.models.networks import Network, batches, bulk_threads

_QUERY_TOKENS = 128
_PASSAGE_TOKENS = 256


class OnnxReranker:
    def __init__(self, files: ModelFiles) -> None:
        self._tokenizer = Tokenizer.from_file(files.tokenizer).compile()
        self._network = Network(files.network, "reranker", bulk_threads())
        self.relevance("Is this a cross-encoder?", ["It is if it gives one score."])

    def relevance(self, query: str, passages: Sequence[str]) -> list[float]:
        # BERT reads a pair as [CLS] query [SEP] passage [SEP].
        asked = self._tokens(query, _QUERY_TOKENS)
        pairs = [asked + self._tokens(passage, _PASSAGE_TOKENS)[1:] for passage in passages]
        scores: dict[int, float] = {}
        for batch in batches(pairs):
            segments = [[0] * len(asked) + [1] * (len(pairs[at]) - len(asked)) for at in batch]
            logits, _ = self._network.run([pairs[at] for at in batch], segments)
            scores.update(zip(batch, logits.reshape(len(batch)).tolist(), strict=True))
        return [scores[at] for at in range(len(passages))]

    def _tokens(self, text: str, most: int) -> list[int]:
        return list(self._tokenizer.encode(text, padding=None, truncation=Truncation(max_length=most)).ids)


def load_reranker(model: str) -> OnnxReranker:
    """`model` is a Hugging Face repo id or a folder. Raises `Unavailable` if it cannot be had or read."""
    files = find_model(model)
    try:
        return OnnxReranker(files)
    except Exception as error:  # Neither library has a base class for a damaged file.
        raise model_unavailable(model, error) from error
