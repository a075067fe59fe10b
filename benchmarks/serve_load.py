"""Load `propter serve` on loopback, and compare it with `propter extract` on the same texts.

    python benchmarks/serve_load.py [--seconds 60] [--clients 32] [--model DIR]

Prints JSON. Exits with 1 if a request is lost or gets another's answer, if memory grows by more
than a tenth after the first quarter, or if throughput is more than 15% under the command's.
"""

import argparse
import asyncio
import json
import re
import subprocess
import sys
import tempfile
import time
from collections import Counter
from contextlib import closing, contextmanager
from itertools import count, cycle, islice
from pathlib import Path

import psutil

from propter.corpora import read_corpus

PASSAGES = Path(__file__).parent.parent / "data" / "passages" / "dev"
PROPTER = [sys.executable, "-m", "propter"]
REQUEST = (
    b"POST /extract HTTP/1.1\r\nHost: 127.0.0.1\r\nContent-Type: application/json\r\n"
    b"Content-Length: %d\r\n\r\n%b"
)


def run_command(texts, options):
    """The results of `propter extract`, and the seconds that it took."""
    with tempfile.TemporaryDirectory() as folder:
        source, output = Path(folder, "in.jsonl"), Path(folder, "out.jsonl")
        source.write_text("".join(json.dumps({"text": text}) + "\n" for text in texts))
        started = time.monotonic()
        subprocess.run([*PROPTER, "extract", source, "-o", output, *options], check=True)
        seconds = time.monotonic() - started
        return [json.loads(line) for line in output.read_bytes().splitlines()], seconds


@contextmanager
def serving(options):
    command = [*PROPTER, "serve", "--port", "0", *options]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as server:
        try:
            address = next(line for line in server.stderr if line.startswith("Serving on"))
            yield psutil.Process(server.pid), int(address.rpartition(":")[2])
        finally:
            server.terminate()


async def post(reader, writer, document):
    """Bare HTTP, because whatever the clients spend is taken from the server's cores."""
    body = json.dumps(document).encode()
    writer.write(REQUEST % (len(body), body))
    head = await reader.readuntil(b"\r\n\r\n")
    length = int(re.search(rb"(?i)content-length: (\d+)", head)[1])
    return int(head.split()[1]), json.loads(await reader.readexactly(length))


async def client(port, expected, numbers, deadline):
    """Send one document at a time, each under an id of its own, and check every answer."""
    outcomes, latencies = Counter(), []
    reader, writer = await asyncio.open_connection("127.0.0.1", port)
    with closing(writer):
        while (started := time.monotonic()) < deadline:
            number = next(numbers)
            wanted = expected[number % len(expected)] | {"id": number}
            try:
                async with asyncio.timeout(30):
                    sent = {"id": number, "text": wanted["text"]}
                    status, answer = await post(reader, writer, sent)
            except (OSError, EOFError, ValueError):
                outcomes["lost"] += 1
                break
            is_right = all(answer.get(k) == wanted[k] for k in ("id", "text", "events", "links"))
            outcomes["right" if is_right else "wrong" if status == 200 else "refused"] += 1
            latencies.append(time.monotonic() - started)
    return outcomes, latencies


async def load(expected, options, seconds, clients):
    with serving(options) as (server, port):
        started, numbers, megabytes = time.monotonic(), count(), []
        arguments = port, expected, numbers, started + seconds
        running = asyncio.gather(*(client(*arguments) for _ in range(clients)))
        for _ in range(4):
            await asyncio.sleep(seconds / 4)
            megabytes.append(round(server.memory_info().rss / 1e6, 1))
        outcomes, latencies = zip(*await running, strict=True)
        elapsed = time.monotonic() - started
    total, latencies = sum(outcomes, Counter()), sorted(s for each in latencies for s in each)
    return {name: total[name] for name in ("right", "wrong", "refused", "lost")} | {
        "documents_a_second": round(total["right"] / elapsed, 1),
        "median_seconds": round(latencies[len(latencies) // 2], 3),
        "slowest_seconds": round(latencies[-1], 3),
        "megabytes_each_quarter": megabytes,
    }


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--seconds", type=float, default=60)
    parser.add_argument("--clients", type=int, default=32)
    parser.add_argument("--documents", type=int, default=3000, help="how many the command reads")
    parser.add_argument("--model")
    arguments = parser.parse_args()
    options = ["--model", arguments.model] if arguments.model else []
    passages = [document.text for document in read_corpus(PASSAGES, "passages")]
    texts = list(islice(cycle(passages), arguments.documents))
    _, start_up = run_command(texts[:1], options)
    expected, seconds = run_command(texts, options)
    command_rate = (len(texts) - 1) / (seconds - start_up)
    report = asyncio.run(load(expected, options, arguments.seconds, arguments.clients))
    report["command_documents_a_second"] = round(command_rate, 1)
    report["share_of_command"] = round(report["documents_a_second"] / command_rate, 3)
    print(json.dumps(report, indent=2))
    first, *later = report["megabytes_each_quarter"]
    failed = report["wrong"] or report["refused"] or report["lost"]
    return bool(failed or max(later) > 1.1 * first or report["share_of_command"] < 0.85)


if __name__ == "__main__":
    sys.exit(main())
