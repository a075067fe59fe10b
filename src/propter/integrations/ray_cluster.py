"""Joining a Ray cluster, or starting one that talks to nothing outside this machine."""

import logging
import os
import re
import secrets
import site
import socket
import sys
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from propter.errors import PropterError, needs_extra

_LOOPBACK = re.compile(r"(localhost|127\.[\d.]+|\[?::1\]?):\d+")
# With statistics off, a head node may still report that they are off, unless it has nowhere to.
_NO_STATISTICS = {"RAY_USAGE_STATS_ENABLED": "0", "RAY_USAGE_STATS_REPORT_URL": "nowhere"}
# Despite its name this works on Linux too. Ray then takes 127.0.0.1 for its own address, where it
# would otherwise open a socket towards 8.8.8.8 to learn one, and listen on that.
_LOOPBACK_ONLY = {"RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER": "0"}


def private_environment(home: Path) -> dict[str, str]:
    """Variables under which a new Ray node stays on loopback. `home` is an empty folder.

    Even with statistics and the dashboard off, Ray asks three clouds' metadata services where it
    is running, unless it finds ~/ray_bootstrap_config.yaml.
    """
    (home / "ray_bootstrap_config.yaml").write_text("{}\n")
    homes = {"HOME": str(home), "USERPROFILE": str(home), "PYTHONUSERBASE": site.getuserbase()}
    return _NO_STATISTICS | _LOOPBACK_ONLY | homes


@contextmanager
def connected(address: str | None, cpus: int) -> Iterator[None]:
    """Ray reads its settings when it is imported, so import it only inside this block."""
    address = address or os.environ.get("RAY_ADDRESS") or "local"
    if "://" in address:
        raise PropterError("Ray Data does not run over Ray Client; run this on a cluster's node")
    with TemporaryDirectory(prefix="propter-") as home:
        variables, options = _NO_STATISTICS, {}
        if address == "local":
            # The token keeps this machine's other users from running code in the cluster.
            token = {"RAY_AUTH_MODE": "token", "RAY_AUTH_TOKEN": secrets.token_hex()}
            variables = private_environment(Path(home)) | token
            options = {"include_dashboard": False, "num_cpus": cpus}
        elif _LOOPBACK.fullmatch(address):
            variables = _NO_STATISTICS | _LOOPBACK_ONLY
        quiet = {"RAY_BACKEND_LOG_LEVEL": os.environ.get("RAY_BACKEND_LOG_LEVEL", "fatal")}
        # Ray prints its warnings to standard output, where they would land among the results.
        with (
            _environment(variables | quiet),
            redirect_stdout(sys.stderr),
            _session(address, options),
        ):
            yield


@contextmanager
def _session(address: str, options: dict[str, Any]) -> Iterator[None]:
    with needs_extra("ray"):
        import ray
    try:
        host, _, port = address.rpartition(":")
        if host:  # Ray would try a wrong address for many minutes
            socket.create_connection((host.strip("[]"), int(port)), timeout=10).close()
        ray.init(address, logging_level=logging.ERROR, log_to_driver=False, **options)
    except (OSError, OverflowError, RuntimeError, ValueError, ray.exceptions.RayError) as error:
        raise PropterError(f"cannot join the Ray cluster at {address}: {error}") from error
    try:
        yield
    finally:
        ray.shutdown()


@contextmanager
def _environment(variables: dict[str, str]) -> Iterator[None]:
    earlier = {name: os.environ[name] for name in variables if name in os.environ}
    os.environ.update(variables)
    try:
        yield
    finally:
        for name in variables:
            os.environ.pop(name, None)
        os.environ.update(earlier)
