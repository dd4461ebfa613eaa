"""Our own asset JSON, with the catalogue's words."""

from functools import cache
from pathlib import Path
from typing import Any

from ..asset.bodies import BodyTree
from ..asset.schema import Reader, dumps
from ..asset.types import Asset
from ..catalog.designs import handle_words
from ..catalog.kinds import CATEGORIES, KINDS, with_category
from ..catalog.labels import LABELS
from ..errors import about
from ..files import read_json
from .lengths import in_metres


@cache
def _reader() -> Reader:
    return Reader({"categories": CATEGORIES, "kinds": KINDS, "labels": LABELS, "handles": handle_words()})


def from_json(document: Any) -> Asset:
    """The checked asset or request that a JSON document describes, in metres."""
    return with_category(in_metres(_reader().read(document)))


def read_asset(path: str | Path) -> Asset:
    """The asset or request in a JSON file."""
    document = read_json(path)
    with about(path):
        return from_json(document)


def json_schema() -> dict[str, Any]:
    """The JSON Schema of assets and requests."""
    return _reader().schema


def write(scene: BodyTree) -> bytes:
    return dumps(scene.asset).encode()
