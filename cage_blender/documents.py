"""Assets and requests as the JSON text that .blend files hold. Every click reads them, so they are cached."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from cage.asset.types import Asset

_MOST = 32
_known: dict[str, "Asset"] = {}  # the one used longest ago comes first


def _remember(text: str, asset: "Asset") -> "Asset":
    _known[text] = asset
    if len(_known) > _MOST:
        del _known[next(iter(_known))]
    return asset


def parse(text: str) -> "Asset":
    from cage.files import parse_json
    from cage.formats.native import from_json

    return _remember(text, _known.pop(text) if text in _known else from_json(parse_json(text)))


def text_of(asset: "Asset") -> str:
    from cage.asset.schema import dumps

    text = next((text for text, known in _known.items() if known is asset), None) or dumps(asset)
    _remember(text, asset)
    return text
