"""Progress on standard error."""

import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from datetime import timedelta
from typing import TypeVar

from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress, TimeElapsedColumn

Item = TypeVar("Item")

_SECONDS_BETWEEN_LINES = 30

console = Console(stderr=True, markup=False, highlight=False, emoji=False, soft_wrap=True)


def say(message: str) -> None:
    console.print(message)


@contextmanager
def progress(label: str, total: int | None = None, done: int = 0) -> Iterator[Callable[[], None]]:
    """Yield a function to call after each step. Shows a bar in a terminal, and lines in a log."""
    if console.is_terminal:
        columns = *Progress.get_default_columns(), MofNCompleteColumn(), TimeElapsedColumn()
        with Progress(*columns, console=console, transient=True, redirect_stdout=False) as bar:
            task = bar.add_task(label, total=total, completed=done)
            yield lambda: bar.advance(task)
        return
    started = last_line = time.monotonic()

    def advance() -> None:
        nonlocal done, last_line
        done += 1
        if time.monotonic() - last_line >= _SECONDS_BETWEEN_LINES:
            last_line = time.monotonic()
            elapsed = timedelta(seconds=round(last_line - started))
            say(f"{label}: {done:,}{f' of {total:,}' if total else ''} after {elapsed}")

    yield advance


def counted(items: Iterable[Item], label: str, total: int | None = None) -> Iterator[Item]:
    """Pass `items` through, showing progress."""
    with progress(label, total) as advance:
        for item in items:
            yield item
            advance()
