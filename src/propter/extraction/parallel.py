"""An ordered, lazy map over threads."""

import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from queue import Empty, Queue
from threading import Thread
from typing import TypeVar

Task = TypeVar("Task")
Result = TypeVar("Result")

_TASKS_AHEAD = 4
_PAUSE_SECONDS = 0.02


def available_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def ordered_map(
    work: Callable[[Task], Result], tasks: Iterable[Task], workers: int
) -> Iterator[Result]:
    """Like `map`, reading a few tasks ahead. If `tasks` fails, earlier results still come first."""
    if workers == 1:
        yield from map(work, tasks)
        return
    pending: deque[Future[Result]] = deque()
    remaining = iter(tasks)
    failure = None
    with ThreadPoolExecutor(workers) as pool:
        while True:
            try:
                pending.append(pool.submit(work, next(remaining)))
            except StopIteration:
                break
            except Exception as error:
                failure = error
                break
            while pending and (pending[0].done() or len(pending) >= _TASKS_AHEAD * workers):
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()
    if failure:
        raise failure


def bursts(items: Iterable[Task]) -> Iterator[Iterator[Task]]:
    """Split a slow source wherever it pauses. Finish each run before taking the next.

    Mapping over each run in turn keeps reading ahead from holding back finished results.
    """
    arrivals: Queue[tuple[Task] | Exception | None] = Queue(_TASKS_AHEAD)

    def read() -> None:
        try:
            for item in items:
                arrivals.put((item,))
            arrivals.put(None)
        except Exception as error:
            arrivals.put(error)

    def run(arrival: tuple[Task] | Exception | None) -> Iterator[Task]:
        with suppress(Empty):
            while isinstance(arrival, tuple):
                yield arrival[0]
                arrival = arrivals.get(timeout=_PAUSE_SECONDS)
            arrivals.put(arrival)  # the end, for the loop below

    Thread(target=read, daemon=True).start()
    while isinstance(arrival := arrivals.get(), tuple):
        yield run(arrival)
    if arrival:
        raise arrival
