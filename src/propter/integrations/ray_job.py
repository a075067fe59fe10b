"""Extraction on Ray Data. The driver reads and writes, so nodes need no shared disk."""

import logging
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import chain
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from propter.document import Document
from propter.errors import PropterError, needs_extra
from propter.extraction.parallel import available_cores
from propter.formats.jsonl import decode_line, encode_line
from propter.integrations.ray_cluster import connected

_BLOCK_BYTES = 100_000
"""Seconds of work for one core: little to lose with a worker, and much more than its overhead."""


@dataclass(frozen=True, slots=True)
class Job:
    model: Path
    threshold: float | None = None
    device: str = "cpu"
    workers: int | None = None
    """Default: one for each of the cluster's cores, or with "cuda" for each of its GPUs."""


class Worker:
    """One process, which loads the model once."""

    def __init__(self, model_files: Any, job: Job) -> None:
        import ray

        from propter.loading import load

        self.job = job
        self.folder = TemporaryDirectory(prefix="propter-")
        for name, content in ray.get(model_files[0]).items():
            Path(self.folder.name, name).write_bytes(content)
        self.extractor = load(self.folder.name, device=job.device)

    def __call__(self, block: Any) -> Any:
        documents = map(decode_line, block["line"].to_pylist())
        results = self.extractor.extract_many(documents, threshold=self.job.threshold, workers=1)
        return _table(list(map(encode_line, results)))


def extract_on_ray(
    documents: Iterable[Document], job: Job, address: str | None = None
) -> Iterator[Document]:
    """What `extract_many` yields, in the same order. Work lost with a worker is done again."""
    blocks = _blocks(documents)
    if (first := next(blocks, None)) is None:
        return
    with connected(address, job.workers or available_cores()):
        with needs_extra("ray"):
            import ray.data
        try:
            dataset = _extracted([ray.put(_table(lines)) for lines in chain([first], blocks)], job)
            for block in dataset.iter_batches(batch_size=None, batch_format="pyarrow"):
                yield from map(decode_line, block["line"].to_pylist())
        except ray.exceptions.RayError as error:
            reason = str(error).strip().splitlines()[-1]
            raise PropterError(f"the Ray job failed: {reason}") from error


def _extracted(blocks: list[Any], job: Job) -> Any:
    import ray.data

    context = ray.data.DataContext.get_current()
    context.execution_options.preserve_order = True
    context.enable_progress_bars = context.print_on_execution_start = False
    logging.getLogger("ray.data").setLevel(logging.CRITICAL)
    resource = "GPU" if job.device == "cuda" else "CPU"
    available = int(ray.cluster_resources().get(resource, 0))
    if not available:
        raise PropterError(f"the Ray cluster has no {resource}")
    files = {path.name: path.read_bytes() for path in job.model.iterdir() if path.is_file()}
    workers = min(job.workers or available, len(blocks))
    return ray.data.from_arrow_refs(blocks).map_batches(
        Worker,
        fn_constructor_args=([ray.put(files)], job),
        batch_size=None,
        batch_format="pyarrow",
        compute=ray.data.ActorPoolStrategy(
            min_size=1, initial_size=min(workers, available), max_size=workers
        ),
        num_cpus=1,
        num_gpus=int(job.device == "cuda"),
    )


def _blocks(documents: Iterable[Document]) -> Iterator[list[bytes]]:
    lines, size = [], 0
    for line in map(encode_line, documents):
        lines.append(line)
        size += len(line)
        if size >= _BLOCK_BYTES:
            yield lines
            lines, size = [], 0
    if lines:
        yield lines


def _table(lines: list[bytes]) -> Any:
    import pyarrow

    return pyarrow.table({"line": pyarrow.array(lines, pyarrow.large_binary())})
