"""Finds an ONNX model's files: in a folder, in the user's Hugging Face cache, or by downloading them."""

from pathlib import Path
from typing import NamedTuple

from huggingface_hub import hf_hub_download, try_to_load_from_cache
from huggingface_hub.errors import RemoteEntryNotFoundError

from counterfoil.errors import Unavailable

_NETWORKS = ("onnx/model_quantized.onnx", "model_quantized.onnx", "onnx/model.onnx", "model.onnx")
_TOKENIZER = "tokenizer.json"


class ModelFiles(NamedTuple):
    network: Path
    tokenizer: Path


def find_model(model: str) -> ModelFiles:
    """`model` is a folder or a Hugging Face repo id. The network is touched only if the files are not here yet."""
    try:
        return _on_disk(model) or _download(model)
    except Exception as error:  # The hub's client passes on the errors of whichever HTTP library it uses.
        raise model_unavailable(model, error) from error


def model_unavailable(model: str, cause: Exception) -> Unavailable:
    reason = str(cause).strip().partition("\n")[0] or type(cause).__name__
    return Unavailable(
        "model_unavailable",
        f"The model {model} could not be loaded: {reason} -- Check its name and that this machine reaches "
        f"huggingface.co (or the mirror in HF_ENDPOINT), or give as the model a folder that holds {_TOKENIZER} and "
        f"{_NETWORKS[0]}.",
    )


def _on_disk(model: str) -> ModelFiles | None:
    folder = Path(model).expanduser()
    if not folder.is_dir():
        cached = try_to_load_from_cache(model, _TOKENIZER)
        return _in_folder(Path(cached).parent) if isinstance(cached, str) else None
    if files := _in_folder(folder):
        return files
    raise FileNotFoundError("the folder lacks a tokenizer or an ONNX file")


def _in_folder(folder: Path) -> ModelFiles | None:
    for name in _NETWORKS:
        if (folder / name).is_file() and (folder / _TOKENIZER).is_file():
            return ModelFiles(folder / name, folder / _TOKENIZER)
    return None


def _download(model: str) -> ModelFiles:
    tokenizer = Path(hf_hub_download(model, _TOKENIZER))
    for name in _NETWORKS:
        try:
            return ModelFiles(Path(hf_hub_download(model, name)), tokenizer)
        except RemoteEntryNotFoundError:
            continue
    raise FileNotFoundError("the repository has no ONNX file")
