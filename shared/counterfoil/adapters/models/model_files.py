"""Finds a model's files: in a folder, in the user's Hugging Face cache, or by downloading them."""

from collections.abc import Iterator
from contextlib import contextmanager
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple

from huggingface_hub import hf_hub_download, list_repo_files, try_to_load_from_cache

from counterfoil.domain.errors import Unavailable

_TOKENIZER = "tokenizer.json"
_NETWORKS = ("onnx/model_quantized.onnx", "model_quantized.onnx", "onnx/model.onnx", "model.onnx")
_WEIGHTS = ("config.json", "model.safetensors")


class ModelFiles(NamedTuple):
    network: Path
    tokenizer: Path


def find_model(model: str) -> ModelFiles:
    """Find a model by folder or Hugging Face repo id. It is downloaded only if it is not on disk yet."""
    with loading(model):
        if files := _on_disk(model) or _in_folder(_download(model)):
            return files
        raise FileNotFoundError("it lacks a tokenizer, or both an ONNX file and safetensors")


@contextmanager
def loading(model: str) -> Iterator[None]:
    """Raise any failure to fetch or read the model as `Unavailable`."""
    try:
        yield
    except Exception as error:  # The hub's client, ONNX Runtime and the tokenizer have no base class for their errors.
        reason = str(error).strip().partition("\n")[0] or type(error).__name__
        raise Unavailable(
            "model_unavailable",
            f"The model {model} could not be loaded: {reason} -- Check its name and that this machine reaches "
            f"huggingface.co (or the mirror in HF_ENDPOINT), or give as the model a folder that holds {_TOKENIZER} and "
            f"{_NETWORKS[0]}.",
        ) from error


def _on_disk(model: str) -> ModelFiles | None:
    folder = Path(model).expanduser()
    if not folder.is_dir():
        cached = try_to_load_from_cache(model, _TOKENIZER)
        return _in_folder(Path(cached).parent) if isinstance(cached, str) else None
    if files := _in_folder(folder):
        return files
    raise FileNotFoundError("the folder lacks a tokenizer or an ONNX file")


def _in_folder(folder: Path) -> ModelFiles | None:
    if not (folder / _TOKENIZER).is_file():
        return None
    for name in _NETWORKS:
        if (folder / name).is_file():
            return ModelFiles(folder / name, folder / _TOKENIZER)
    if not all((folder / name).is_file() for name in _WEIGHTS):
        return None
    if not (find_spec("onnx") and find_spec("safetensors")):
        raise ImportError("it has no ONNX file, and making one needs the extra `counterfoil[convert]`")
    from counterfoil.adapters.models.conversion import convert_to_onnx

    return ModelFiles(convert_to_onnx(*(folder / name for name in _WEIGHTS)), folder / _TOKENIZER)


def _download(model: str) -> Path:
    folder = Path(hf_hub_download(model, _TOKENIZER)).parent
    offered = list_repo_files(model)
    networks = [name for name in _NETWORKS if name in offered]
    for name in networks[:1] or [name for name in _WEIGHTS if name in offered]:
        hf_hub_download(model, name)
    return folder
