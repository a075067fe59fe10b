"""Queues by size, so that a request waits only behind others of about its own length."""

import asyncio
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor

from fastapi import HTTPException

_SHORT_BYTES, _MEDIUM_BYTES = 4_000, 64_000


class Lane:
    """Threads with a bounded queue. Only the event loop calls it, so its count needs no lock."""

    def __init__(self, *, requests: int, workers: int, queue: int, retry_after: int) -> None:
        self._threads = ThreadPoolExecutor(requests)
        self._workers = workers
        self._free = requests + queue
        self._retry_after = retry_after

    async def run(
        self, job: Callable[[int], bytes], hung_up: Callable[[], Awaitable[object]]
    ) -> bytes:
        """Call `job` with its number of workers, unless the client hangs up while it waits."""
        if not self._free:
            headers = {"Retry-After": str(self._retry_after)}
            raise HTTPException(503, "too many requests are waiting; try again", headers)
        self._free -= 1
        submitted = self._threads.submit(job, self._workers)
        result, gone = asyncio.wrap_future(submitted), asyncio.ensure_future(hung_up())
        try:
            await asyncio.wait((result, gone), return_when=asyncio.FIRST_COMPLETED)
            if submitted.cancel():
                raise HTTPException(408, "the client hung up")
            return await result
        finally:
            self._free += 1
            gone.cancel()


class Lanes:
    def __init__(self, workers: int, queue: int) -> None:
        self._short = Lane(requests=workers, workers=1, queue=queue, retry_after=1)
        self._medium = Lane(requests=workers, workers=1, queue=queue, retry_after=5)
        # One long request has enough windows to fill every core by itself.
        self._long = Lane(requests=1, workers=workers, queue=queue, retry_after=30)

    def for_size(self, size: int) -> Lane:
        if size <= _SHORT_BYTES:
            return self._short
        return self._medium if size <= _MEDIUM_BYTES else self._long
