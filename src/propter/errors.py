"""Errors whose message is written for the user. The command prints them without a traceback."""

from collections.abc import Iterator
from contextlib import contextmanager


class PropterError(Exception):
    """Base of every error that propter raises on purpose."""


class InputError(PropterError, ValueError):
    """A file, document or setting is not usable."""


class ModelError(PropterError):
    """A model folder cannot be opened."""


class MissingExtraError(PropterError, ImportError):
    """A feature needs packages that the core install leaves out."""


@contextmanager
def needs_extra(extra: str) -> Iterator[None]:
    """Wrap the imports of an optional feature, so that a failure says what to install."""
    try:
        yield
    except ModuleNotFoundError as error:
        raise MissingExtraError(
            f"this needs the '{extra}' extra ({error.name} is not installed). "
            f'Install it from the propter checkout with: pip install ".[{extra}]"'
        ) from error


@contextmanager
def located(place: object) -> Iterator[None]:
    """Put `place`, such as a file and line, in front of any input error raised inside."""
    try:
        yield
    except InputError as error:
        raise InputError(f"{place}: {error}") from error
