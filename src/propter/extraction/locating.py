"""From what a user calls a model to its folder."""

import re
from pathlib import Path

from propter.errors import ModelError

BUNDLED_MODEL = Path(__file__).parent.parent / "bundled"

_HUB_ID = re.compile(r"\w[\w.-]*/\w[\w.-]*")
_DATA_FILES = ["*.json", "*.onnx", "*.safetensors", "*.sqlite"]


def model_folder(model: str | Path | None) -> Path:
    """A local folder wins. Only a string like `owner/name` is looked up on the Hugging Face Hub."""
    if model is None:
        return BUNDLED_MODEL
    if Path(model).is_dir():
        return Path(model)
    if isinstance(model, str) and _HUB_ID.fullmatch(model) and not Path(model).parent.is_dir():
        return _download(model)
    raise ModelError(f"{model}: no such model folder")


def _download(hub_id: str) -> Path:
    from huggingface_hub import hf_hub_download, snapshot_download

    from propter.extraction.config import CONFIG_FILE, read_config

    try:
        # The config comes first, so that a foreign model is refused before its weights download.
        read_config(Path(hf_hub_download(hub_id, CONFIG_FILE)).parent)
        return Path(snapshot_download(hub_id, allow_patterns=_DATA_FILES))
    except (OSError, ValueError) as error:
        reason = str(error).strip().splitlines()[0]
        raise ModelError(
            f"{hub_id} is not a folder, nor on the Hugging Face Hub: {reason}"
        ) from error
