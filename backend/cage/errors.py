"""The error that users see."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager


class CageError(ValueError):
    """Bad input or an impossible request. Its text is one line in plain words."""


@contextmanager
def about(subject: object) -> Iterator[None]:
    """Prefix any CageError raised inside with the file or part that it concerns."""
    try:
        yield
    except CageError as error:
        raise CageError(f"{subject}: {error}") from None


def some_of(names: Sequence[str], most: int = 10, separator: str = ", ") -> str:
    """A list that is short enough for a message."""
    return separator.join(names[:most]) + (f" and {len(names) - most} more" if len(names) > most else "")
