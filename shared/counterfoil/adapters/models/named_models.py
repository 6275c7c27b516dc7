"""The two models that have a short name and a pinned revision."""

from typing import NamedTuple


class NamedModel(NamedTuple):
    name: str
    repository: str
    revision: str
    files: tuple[str, ...]
    """What to download besides the tokenizer."""
    megabytes: int
    passage_tokens: int
    """The `max_seq_length` that its publisher gives."""


ENGLISH = NamedModel(
    name="english",
    repository="Xenova/all-MiniLM-L6-v2",
    revision="751bff37182d3f1213fa05d7196b954e230abad9",
    files=("onnx/model_quantized.onnx",),
    megabytes=23,
    passage_tokens=256,
)
MULTILINGUAL = NamedModel(
    name="multilingual",
    repository="sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2",
    revision="e8f8c211226b894fcb81acc59f3b34ba3efd5f42",
    files=("config.json", "model.safetensors"),
    megabytes=480,
    passage_tokens=128,
)


def named_model(model: str) -> NamedModel | None:
    """Look a model up by its short name or its repository."""
    return next((each for each in (ENGLISH, MULTILINGUAL) if model in (each.name, each.repository)), None)
