"""Putting a finished run's results in place: one file, or a folder of parts."""

import os
import re
import shutil
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path

from propter.errors import InputError, needs_extra
from propter.formats.finding import suffix_of
from propter.formats.readers import KINDS, TEXT

_PART_BYTES = 16_000_000
_PART = re.compile(r"part-\d{6}\.(jsonl|parquet)")


@dataclass(frozen=True, slots=True)
class Destination:
    path: Path
    part_suffix: str | None = None
    """None for a single file."""

    @classmethod
    def named(cls, name: str, *, prefer_parts: bool = False) -> "Destination":
        """Check an output's name, before any work is done. The name chooses the format."""
        path, suffix = Path(name), suffix_of(os.path.normpath(name))
        is_folder = name.endswith(("/", os.sep)) or path.is_dir()
        if suffix == ".parquet":
            destination = cls(path, suffix)
        elif is_folder or (prefer_parts and not suffix and not path.exists()):
            destination = cls(path, ".jsonl")
        elif KINDS.get(suffix, TEXT).module in ("text", "objects"):
            return cls(path)
        else:
            raise InputError(f"extract writes .jsonl or .parquet, not {suffix}; see propter graph")
        destination._part_writer()
        destination._refuse_other_files()
        return destination

    @property
    def is_stream(self) -> bool:
        """Whether this is a pipe or a device, which can be neither replaced nor resumed."""
        is_special = self.path.exists() and not (self.path.is_file() or self.path.is_dir())
        return is_special or (
            self.path.parts[:2] in ((os.sep, "dev"), (os.sep, "proc"))
            and (self.path.name in ("stdout", "stderr") or self.path.parent.name == "fd")
        )

    def publish(self, results: Path) -> None:
        """Move a file of results here. What was here before goes only once all is written."""
        path = self.path.resolve()
        if not self.part_suffix:
            _sync(results)
            results.replace(path)
            return
        draft, old = (path.with_name(f".{path.name}.{role}") for role in ("draft", "old"))
        shutil.rmtree(draft, ignore_errors=True)
        try:
            self._split(results, draft)
            if path.exists():
                self._refuse_other_files()
                shutil.rmtree(old, ignore_errors=True)
                shutil.copymode(path, draft)
                path.rename(old)
            draft.rename(path)
        finally:
            shutil.rmtree(draft, ignore_errors=True)
        shutil.rmtree(old, ignore_errors=True)
        results.unlink()

    def _split(self, results: Path, folder: Path) -> None:
        folder.mkdir()
        write, number = self._part_writer(), 0
        with results.open("rb") as file:
            while (lines := file.readlines(_PART_BYTES)) or not number:
                part = folder / f"part-{number:06}{self.part_suffix}"
                write(lines, part)
                _sync(part)
                number += 1

    def _part_writer(self) -> Callable[[Iterable[bytes], Path], object]:
        if self.part_suffix == ".jsonl":
            return lambda lines, part: part.write_bytes(b"".join(lines))
        with needs_extra("files"):
            from propter.formats.parquet import write_part
        return write_part

    def _refuse_other_files(self) -> None:
        if self.path.is_file():
            raise InputError(f"{self.path} is a file, and this output is a folder of parts")
        if self.path.exists() and not all(map(_PART.fullmatch, os.listdir(self.path))):
            raise InputError(f"{self.path} holds more than earlier results; choose another output")


def _sync(path: Path) -> None:
    with path.open("ab") as file:
        os.fsync(file.fileno())
