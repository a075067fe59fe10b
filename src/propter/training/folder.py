"""Putting a finished model folder in place."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from propter.errors import InputError, ModelError
from propter.extraction.config import read_config


def checkpoint_folder(output: Path) -> Path:
    output = output.resolve()
    return output.with_name(f"{output.name}.checkpoint")


def check_output(output: Path) -> None:
    """Refuse, before any training, an output that holds something other than a model."""
    if output.exists() and not (output.is_dir() and not any(output.iterdir())):
        try:
            read_config(output)
        except ModelError as error:
            raise InputError(
                f"{output} exists and is not a model folder; choose another"
            ) from error


@contextmanager
def drafting(output: Path) -> Iterator[Path]:
    """Yield an empty folder whose files move into `output` if the block succeeds."""
    draft = checkpoint_folder(output) / "draft"
    shutil.rmtree(draft, ignore_errors=True)
    draft.mkdir(parents=True)
    yield draft
    output.mkdir(exist_ok=True)
    for file in draft.iterdir():
        shutil.move(file, output / file.name)
    draft.rmdir()
