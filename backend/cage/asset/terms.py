"""Terms of use, which pass from data to the models trained on it, and from models and libraries to assets."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from .types import Asset

FREE_TO_USE = "built-in parts only: yours, with no conditions"
PARTNET = "PartNet-Mobility: non-commercial research and education only"
UNRECORDED = "as its model's training data, which the model file does not record"
UNSTATED = "as its model's training data, which states no licence"
_SEPARATOR = "; "
_CORPUS_MODEL = "e271178a7ad7a624"  # the hash of release 0.1's model: it records no terms, and saw only the corpus


def conditions(licences: Iterable[str | None]) -> tuple[str, ...]:
    """The distinct conditions that these licences set, in order."""
    terms = (term for licence in licences if licence for term in licence.split(_SEPARATOR))
    return tuple(dict.fromkeys(term for term in terms if term != FREE_TO_USE))


def of_model(recorded: Sequence[str] | None, model_hash: str) -> tuple[str, ...]:
    """A model's terms. One that records none may have been trained on anything."""
    if recorded is None:
        return () if model_hash == _CORPUS_MODEL else (UNRECORDED,)
    return tuple(recorded)


def inherited(asset: Asset) -> tuple[str, ...]:
    """The terms that an asset has from the model that made it."""
    record = asset.made_from or {}
    return of_model(record.get("terms"), record["model"]) if "model" in record else ()


def of_data(assets: Iterable[Asset]) -> tuple[str, ...]:
    """The terms of a model that is trained on these assets."""
    licences: list[str | None] = []
    for asset in assets:
        generated = "seed" in (asset.made_from or {})
        licences += [asset.licence or (None if generated else UNSTATED), *inherited(asset)]
    return conditions(licences)


def made_by(asset: Asset, model_hash: str, terms: Sequence[str]) -> Asset:
    """The asset with its model on record, and that model's terms in its licence."""
    asset = replace(asset, made_from={**(asset.made_from or {}), "model": model_hash, "terms": list(terms)})
    return replace(asset, licence=licence_of(asset)) if terms else asset


def licence_of(asset: Asset, of_parts: Sequence[str] = ()) -> str:
    """The licences of an asset's library parts, or else its own, and the terms of its model."""
    return _SEPARATOR.join(conditions([*(of_parts or [asset.licence or ""]), *inherited(asset)])) or FREE_TO_USE
