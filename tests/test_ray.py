"""`extract --ray` on real clusters, which listen on loopback alone."""

import json
import os
import secrets
import shutil
import socket
import subprocess
import sys
import tempfile
import threading
import time
from http.server import BaseHTTPRequestHandler, HTTPServer
from importlib.util import find_spec
from ipaddress import ip_address
from pathlib import Path

import pytest

from propter.formats.results import read_results
from propter.integrations.ray_cluster import private_environment

psutil = pytest.importorskip("psutil")
pytestmark = pytest.mark.skipif(not find_spec("ray"), reason="needs the ray extra")

DOCUMENTS = 300
TWO_NODES = """
import sys
from ray.cluster_utils import Cluster

cluster = Cluster()
cluster.add_node(num_cpus=1, include_dashboard=False, no_monitor=True, include_log_monitor=False)
cluster.add_node(num_cpus=1)
print(cluster.address, flush=True)
sys.stdin.read()
cluster.shutdown()
"""


def wait_for(condition):
    deadline = time.monotonic() + 400
    while not (found := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.02)
    return found


@pytest.fixture(scope="module")
def environment():
    """Sends any web request to a stand-in, so that a regression shows here and reaches nobody."""
    requests = []

    class Recorder(BaseHTTPRequestHandler):
        def do_GET(self):
            requests.append(self.path)
            self.send_error(403)

        do_CONNECT = do_POST = do_GET

    server = HTTPServer(("127.0.0.1", 0), Recorder)
    threading.Thread(target=server.serve_forever, daemon=True).start()
    proxy = f"http://127.0.0.1:{server.server_port}"
    folder = tempfile.mkdtemp()  # pytest's folders are too long for a socket's path
    inherited = {k: v for k, v in os.environ.items() if not k.startswith("RAY_")}
    proxies = {"http_proxy": proxy, "https_proxy": proxy, "no_proxy": "127.0.0.1,localhost"}
    yield inherited | proxies | {"RAY_TMPDIR": folder, "RAY_worker_niceness": "0"}
    server.shutdown()
    shutil.rmtree(folder, ignore_errors=True)
    assert requests == []


@pytest.fixture
def cluster(environment, tmp_path):
    token = {"RAY_AUTH_MODE": "token", "RAY_AUTH_TOKEN": secrets.token_hex()}
    nodes = psutil.Popen(
        [sys.executable, "-c", TWO_NODES],
        env=environment | token | private_environment(tmp_path),
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        text=True,
    )
    try:
        address = next(line for line in nodes.stdout if line.startswith("127.0.0.1:"))
        yield address.strip(), environment | token, nodes
    finally:
        nodes.communicate()


@pytest.fixture(scope="module")
def job(tmp_path_factory, run):
    """An input whose padding spreads it over many blocks, and its single-process results."""
    folder = tmp_path_factory.mktemp("ray")
    rows = [
        {"id": n, "text": f"The storm caused flood {n}.", "padding": "x" * 10_000}
        for n in range(DOCUMENTS)
    ]
    (folder / "in.jsonl").write_text("".join(json.dumps(row) + "\n" for row in rows))
    assert run("extract", folder / "in.jsonl", "-o", folder / "out.jsonl").returncode == 0
    return folder / "in.jsonl", list(read_results(folder / "out.jsonl"))


def start(*arguments, environment):
    command = [sys.executable, "-m", "propter", "extract", *map(str, arguments)]
    return psutil.Popen(
        command, env=environment, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True
    )


def workers(node):
    def is_worker(process):
        try:
            return "MapWorker" in " ".join(process.cmdline())
        except psutil.Error:
            return False

    return list(filter(is_worker, node.children(recursive=True)))


def assert_only_loopback(process):
    family = [process, *process.children(recursive=True)]
    ids = {member.pid for member in family}
    sockets = [each for each in psutil.net_connections("inet") if each.pid in ids]
    hosts = {end.ip.removeprefix("::ffff:") for s in sockets for end in (s.laddr, s.raddr) if end}
    assert hosts
    assert all(ip_address(host).is_loopback for host in hosts), hosts


def wait_for_results(process, output):
    partial = Path(f"{output}.partial")
    wait_for(lambda: process.poll() is not None or (partial.exists() and partial.stat().st_size))
    assert process.poll() is None, process.stderr.read()
    return partial


def test_two_nodes_equal_one_process_though_a_worker_is_killed(cluster, job, tmp_path):
    (address, environment, nodes), (source, expected) = cluster, job
    output = tmp_path / "results.parquet"
    driver = start(source, "--ray", address, "-o", output, environment=environment)
    partial = wait_for_results(driver, output)
    driver.suspend()  # it hands out the blocks, so work is sure to remain
    try:
        assert partial.read_bytes().count(b"\n") < DOCUMENTS / 2
        assert_only_loopback(driver)
        assert_only_loopback(nodes)
        first, second = workers(nodes)
        assert first.parent() != second.parent()
        first.kill()
    finally:
        driver.resume()
    printed, errors = driver.communicate()
    assert (driver.returncode, printed) == (0, ""), errors
    assert [part.name for part in output.iterdir()] == ["part-000000.parquet"]
    assert list(read_results(output)) == expected


def test_without_an_address_a_private_cluster_is_started(environment, job, tmp_path):
    (source, expected), output = job, tmp_path / "results"
    driver = start("--ray", source, "--workers", 1, "-o", output, environment=environment)
    wait_for_results(driver, output)
    assert_only_loopback(driver)
    printed, errors = driver.communicate()
    assert (driver.returncode, printed) == (0, ""), errors
    assert [part.name for part in output.iterdir()] == ["part-000000.jsonl"]
    assert list(read_results(output)) == expected


def test_an_address_with_no_cluster(run):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{deaf.getsockname()[1]}"
        finished = run("extract", "--ray", address, stdin="The storm came.")
    assert finished.returncode == 1
    assert finished.stderr.startswith(f"propter: cannot join the Ray cluster at {address}")


def test_ray_client_is_refused(run):
    finished = run("extract", "--ray", "ray://127.0.0.1:10001", stdin="The storm came.")
    assert finished.returncode == 1
    assert "Ray Client" in finished.stderr
