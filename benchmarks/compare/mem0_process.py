"""mem0 as a library, in its own environment. Reads a JSON order on each line, and answers with its result and seconds.

python mem0_process.py vectors|hybrid FOLDER MODEL.onnx tokenizer.json
"""

import json
import sys
import time
from pathlib import Path

import numpy as np
import onnxruntime
from tokenizers import Tokenizer

mode, folder, network_file, tokenizer_file = sys.argv[1:]
if mode == "vectors":  # as after a plain `pip install mem0ai`
    sys.modules["spacy"] = sys.modules["fastembed"] = None

from mem0 import Memory  # noqa: E402
from mem0.embeddings.base import EmbeddingBase  # noqa: E402
from mem0.utils.factory import EmbedderFactory  # noqa: E402

USER = {"user_id": "benchmark"}


class SameModel(EmbeddingBase):
    def __init__(self, config):
        super().__init__(config)
        options = onnxruntime.SessionOptions()
        options.add_session_config_entry("session.intra_op.allow_spinning", "0")  # It would slow whoever is timed next.
        self._session = onnxruntime.InferenceSession(network_file, options)
        self._tokenizer = Tokenizer.from_file(tokenizer_file)
        self._tokenizer.no_padding()
        self._tokenizer.enable_truncation(256)

    def embed(self, text, memory_action=None):
        ids = np.array([self._tokenizer.encode(text).ids])
        inputs = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
        pooled = self._session.run(None, inputs)[0][0].mean(axis=0)
        return (pooled / np.linalg.norm(pooled)).tolist()


def opened():
    EmbedderFactory.provider_to_class["huggingface"] = "__main__.SameModel"
    store = {"path": str(Path(folder, "qdrant")), "embedding_model_dims": 384}
    memory = Memory.from_config(
        {
            "embedder": {"provider": "huggingface", "config": {}},
            "vector_store": {"provider": "qdrant", "config": store},
            "history_db_path": str(Path(folder, "history.db")),
        }
    )
    if mode == "hybrid":
        from fastembed.sparse.bm25 import Bm25
        from spacy.lang.en import STOP_WORDS

        # The encoder's only download is a list of stop words. spaCy's, which mem0 has already applied, stands in.
        Path(folder, "english.txt").write_text("\n".join(STOP_WORDS))
        memory.vector_store._bm25_encoder = Bm25("Qdrant/bm25", cache_dir=folder, specific_model_path=folder)
    return memory


def add(memory, texts):
    added = memory.add([{"role": "user", "content": text} for text in texts], infer=False, **USER)
    return [each["id"] for each in added["results"]]


def search(memory, query):
    return [each["id"] for each in memory.search(query, top_k=10, filters=USER, threshold=0)["results"]]


def main():
    memory = opened()
    for line in sys.stdin:
        order, argument = json.loads(line)
        start = time.perf_counter()
        result = {"add": add, "search": search}[order](memory, argument)
        print(json.dumps([result, time.perf_counter() - start]), flush=True)
    memory.vector_store.client.close()


main()
