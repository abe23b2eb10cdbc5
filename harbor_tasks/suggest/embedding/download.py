"""Find a model's two files: in a folder, in Hugging Face's cache, or on its Hub."""

import logging
from collections.abc import Callable
from functools import partial
from http import HTTPStatus
from pathlib import Path
from typing import NamedTuple

from huggingface_hub import file_exists, hf_hub_download, try_to_load_from_cache
from huggingface_hub.errors import HfHubHTTPError, HFValidationError

from grader.errors import InputError
from grader.text.printable import one_line

_TOKENIZER = "tokenizer.json"
_NETWORKS = ("onnx/model_quantized.onnx", "onnx/model.onnx", "model_quantized.onnx", "model.onnx")


class ModelFiles(NamedTuple):
    tokenizer: Path
    network: Path


def model_files(model: str) -> ModelFiles:
    """The files of a folder, or of a model's name. One that was downloaded before needs no network."""
    files = _files(partial(_in_folder, model)) if Path(model).is_dir() else _from_hub(model)
    if not files:
        raise InputError(
            f"{model} is no ONNX model. Give --model a folder, or a name on Hugging Face, that has "
            f"{_TOKENIZER}, and model.onnx or model_quantized.onnx beside it or in onnx/."
        )
    return files


def _from_hub(model: str) -> ModelFiles | None:
    logging.getLogger("huggingface_hub").setLevel(logging.ERROR)
    try:
        return _files(partial(_in_cache, model)) or _files(partial(_downloaded, model))
    except HFValidationError:
        return None
    except Exception as error:  # The Hub's client passes on the errors of whichever HTTP library it uses.
        raise InputError(
            f"{model} could not be downloaded from Hugging Face ({one_line(str(error), 100)}). "
            "Check the name and the network, or give --model a folder."
        ) from error


def _files(find: Callable[[str], Path | None]) -> ModelFiles | None:
    tokenizer = find(_TOKENIZER)
    network = tokenizer and next(filter(None, map(find, _NETWORKS)), None)
    return ModelFiles(tokenizer, network) if tokenizer and network else None


def _in_folder(folder: str, name: str) -> Path | None:
    return path if (path := Path(folder, name)).is_file() else None


def _in_cache(model: str, name: str) -> Path | None:
    path = try_to_load_from_cache(model, name)
    return Path(path) if isinstance(path, str) else None


def _downloaded(model: str, name: str) -> Path | None:
    """Asking first fails at once with no network, where a download would retry for half a minute."""
    try:
        return Path(hf_hub_download(model, name)) if file_exists(model, name) else None
    except HfHubHTTPError as error:
        if error.response.status_code == HTTPStatus.NOT_FOUND:  # As a mirror of the Hub says it.
            return None
        raise
