"""The state from which a killed run resumes."""

import hashlib
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import torch

from propter.document import Document
from propter.formats.jsonl import encode_line
from propter.formats.output import replacing


@dataclass(frozen=True)
class Checkpoint:
    file: Path

    @classmethod
    def of_run(cls, folder: Path, settings: object, documents: Iterable[Document]) -> "Checkpoint":
        """The file is named for the settings and data, so another run never resumes from it."""
        digest = hashlib.sha256(repr(settings).encode())
        for document in documents:
            digest.update(encode_line(document))
        return cls(folder / f"{digest.hexdigest()[:16]}.pt")

    def load(self) -> dict[str, Any] | None:
        if not self.file.exists():
            return None
        state: dict[str, Any] = torch.load(self.file, map_location="cpu", weights_only=True)
        return state

    def save(self, state: dict[str, Any]) -> None:
        with replacing(self.file) as draft, draft.open("wb") as file:
            torch.save(state, file)

    def remove(self) -> None:
        for leftover in self.file.parent.glob(f"*{self.file.name}*"):
            leftover.unlink()
        if self.file.parent.is_dir() and not any(self.file.parent.iterdir()):
            self.file.parent.rmdir()
