"""`counterfoil`, with one fault for the tests to meet: a text that holds FAIL-ONCE is not embedded at the first try."""

from counterfoil.adapters.models.onnx_models import OnnxEmbedder
from counterfoil.domain.errors import Unavailable
from counterfoil.entrypoints.cli.main import main

embed_passages = OnnxEmbedder.embed_passages
failed = set()


def failing_once(self, texts):
    if doomed := {text for text in texts if "FAIL-ONCE" in text} - failed:
        failed.update(doomed)
        raise Unavailable("embedding_unavailable", "The model did not answer.")
    return embed_passages(self, texts)


OnnxEmbedder.embed_passages = failing_once

if __name__ == "__main__":
    main()
