"""What a generated rig remembers besides its asset: what was asked for, and the hand edits that leave no trace."""

import json
import math
from dataclasses import asdict, dataclass, field
from typing import Any

from cage.asset.types import Asset, Part

from .. import documents
from . import find, provenance

RECORD = "cage_record"
# Of the labels that format 1 had.
_ALWAYS_MOVE = ("door", "drawer", "knob", "wheel")
_NEVER_SPIN = ("door", "drawer", "shelf", "handle")
_OFF_CENTRE = 1e-4  # metres


@dataclass(frozen=True)
class Record:
    request: str  # as JSON, without locks and hand edits
    graph_seed: int  # the seed that drew the numbers of repeated parts
    frame: tuple[float, ...] | None = None  # where the blockout stood
    joints: tuple[str, ...] = ()  # the parts whose joint was edited
    designs: tuple[str, ...] | None = ()  # the parts whose design was swapped; None until a format 1 rig is surveyed
    keys: dict[str, str] = field(default_factory=dict)  # those of the request's parts that were renamed


def read(root: Any) -> Record:
    if RECORD not in root:
        return _from_format_1(find.asset_of(root))
    stored = json.loads(root[RECORD])
    return Record(**stored | {key: tuple(value) for key, value in stored.items() if isinstance(value, list)})


def write(root: Any, record: Record) -> None:
    root[RECORD] = json.dumps(asdict(record))


def request_of(root: Any) -> Asset:
    """The request that the rig answers, without locks and hand edits."""
    return documents.parse(read(root).request)


def _from_format_1(asset: Asset) -> Record:
    request = provenance.request_of(asset) or Asset()
    asked = {part.name: part for part in request.parts}
    joints = tuple(part.name for part in asset.parts if _was_edited(part, asked.get(part.name, Part(part.name))))
    return Record(documents.text_of(request), provenance.seed_of(asset), joints=joints, designs=None)


def _was_edited(part: Part, asked: Part) -> bool:
    """Format 1 did not list edited joints, but Edit Joint wrote what the generator never does."""
    joint = part.joint
    if joint.range:  # its closed end was the integer 0, where the generator's is 0.0
        return joint != asked.joint and joint.range != asked.joint.range and int in map(type, joint.range)
    if joint.type == "fixed":
        return part.label in _ALWAYS_MOVE and asked.joint.type != "fixed"
    assert part.box and joint.origin
    centre = [(low + high) / 2 for low, high in zip(part.box.min, part.box.max, strict=True)]
    off_centre = not asked.joint.origin and math.dist(centre, joint.origin) > _OFF_CENTRE
    return off_centre or (part.label in _NEVER_SPIN and asked.joint.type != joint.type)
