"""Finds a model's files: in a folder, in the user's Hugging Face cache, or by downloading them."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple

from huggingface_hub import constants, hf_hub_download, list_repo_files, try_to_load_from_cache
from huggingface_hub.utils.tqdm import tqdm

from counterfoil.adapters.models.named_models import named_model
from counterfoil.common.progress import print_status
from counterfoil.domain.errors import Unavailable

_TOKENIZER = "tokenizer.json"
_NETWORKS = ("onnx/model_quantized.onnx", "model_quantized.onnx", "onnx/model.onnx", "model.onnx")
_WEIGHTS = ("config.json", "model.safetensors")
_SECONDS_BETWEEN_LOG_UPDATES = 5


class ModelFiles(NamedTuple):
    network: Path
    tokenizer: Path


def find_model(model: str) -> ModelFiles:
    """Find a model by short name, folder or Hugging Face repo id. It is downloaded only if it is not on disk yet."""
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
    folder, named = Path(model).expanduser(), named_model(model)
    if named or not folder.is_dir():
        repository, revision = (named.repository, named.revision) if named else (model, None)
        cached = try_to_load_from_cache(repository, _TOKENIZER, revision=revision)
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
    from counterfoil.adapters.models.conversion import convert_to_onnx

    return ModelFiles(convert_to_onnx(*(folder / name for name in _WEIGHTS)), folder / _TOKENIZER)


def _download(model: str) -> Path:
    """Download a model's files, a named model's at its pinned revision, and return their folder."""
    if named := named_model(model):
        repository, revision, names = named.repository, named.revision, list(named.files)
    else:
        repository, revision, offered = model, None, list_repo_files(model)
        names = [name for name in _NETWORKS if name in offered][:1] or [name for name in _WEIGHTS if name in offered]
    if not constants.HF_HUB_OFFLINE:
        print_status(f"Downloading the model {repository}" + (f" ({named.megabytes} MB)." if named else "."))
    paths = [
        hf_hub_download(repository, name, revision=revision, tqdm_class=_Progress) for name in (_TOKENIZER, *names)
    ]
    return Path(paths[0]).parent


class _Progress(tqdm):
    """The hub's progress bar on standard error, shown in logs too. `HF_HUB_DISABLE_PROGRESS_BARS=1` hides it."""

    def __init__(self, *args: Any, **options: Any) -> None:
        seconds = 0.1 if sys.stderr.isatty() else _SECONDS_BETWEEN_LOG_UPDATES
        super().__init__(*args, **options | {"disable": False, "mininterval": seconds})  # type: ignore[no-untyped-call]
