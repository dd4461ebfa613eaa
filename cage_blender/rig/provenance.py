"""What an asset says about its making. The add-on reads `made_from` nowhere else."""

from cage.asset.provenance import Guesses, Provenance
from cage.asset.types import Asset


def _record(asset: Asset) -> Provenance:
    return asset.made_from or {}


def seed_of(asset: Asset) -> int:
    return int(_record(asset).get("seed", 0))


def request_of(asset: Asset) -> Asset | None:
    """The request that the backend was given, if it generated the asset."""
    from cage.formats.native import from_json

    document = _record(asset).get("request")
    return None if document is None else from_json(document)


def notes_of(asset: Asset) -> list[str]:
    record = _record(asset)
    return [f"pins conflict: {found['reason']}" for found in record.get("conflicts", ())] + record.get("notes", [])


def guesses_of(asset: Asset) -> dict[str, Guesses]:
    return _record(asset).get("guesses", {})
