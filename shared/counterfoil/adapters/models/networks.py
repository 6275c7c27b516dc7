"""Runs a transformer on ONNX Runtime."""

import os
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np
import onnxruntime
from numpy.typing import NDArray

from counterfoil.common.parallel import usable_cores
from counterfoil.domain.errors import Unavailable

# ONNX Runtime reads this as it is imported.
os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")

_BATCH_TOKENS = 512
"""Small batches stay in the processor's cache, and bound the memory that attention takes."""
_MAX_BULK_THREADS = 8

Tokens = Sequence[int]


class Network:
    def __init__(self, file: Path, role: str, threads: int = 1) -> None:
        onnxruntime.disable_telemetry_events()
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = threads
        options.add_session_config_entry("session.intra_op.allow_spinning", "0")
        options.enable_mem_pattern = False  # It keeps a plan for every shape of batch that it has seen.
        options.log_severity_level = 3
        self._session = onnxruntime.InferenceSession(str(file), options, providers=["CPUExecutionProvider"])
        self._inputs = [each.name for each in self._session.get_inputs()]
        self._role = role

    def run(
        self, batch: Sequence[Tokens], segments: Sequence[Tokens] = ()
    ) -> tuple[NDArray[np.float32], NDArray[np.int64]]:
        """The first output, and the mask of what in the batch is not padding."""
        ids = np.zeros((len(batch), max(map(len, batch))), np.int64)
        mask, types = np.zeros_like(ids), np.zeros_like(ids)
        for row, tokens in enumerate(batch):
            ids[row, : len(tokens)] = tokens
            mask[row, : len(tokens)] = 1
        for row, kinds in enumerate(segments):
            types[row, : len(kinds)] = kinds
        known = {"input_ids": ids, "attention_mask": mask, "token_type_ids": types}
        try:
            return self._session.run(None, {name: known[name] for name in self._inputs})[0], mask
        except Exception as error:  # ONNX Runtime's errors share no narrower base.
            raise Unavailable(f"{self._role}_unavailable", f"The {self._role}'s model failed to run.") from error


def batches(tokens: Sequence[Tokens]) -> Iterator[list[int]]:
    """Indexes into `tokens`, grouped by length so that little of a batch is padding."""
    batch: list[int] = []
    for at in sorted(range(len(tokens)), key=lambda at: len(tokens[at])):
        if batch and (len(batch) + 1) * len(tokens[at]) > _BATCH_TOKENS:
            yield batch
            batch = []
        batch.append(at)
    if batch:
        yield batch


def bulk_threads() -> int:
    """Leaves a core free for searches."""
    return max(1, min(usable_cores() - 1, _MAX_BULK_THREADS))
