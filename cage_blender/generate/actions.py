"""What generating does to the scene, for buttons and the live mode alike."""

from dataclasses import replace
from typing import Any

from mathutils import Matrix

from cage.asset.mesh import Built
from cage.asset.request import resolve
from cage.asset.types import Asset, Joint, Part

from ..blockout.pins import scene_request
from ..common import say
from ..rig import find
from ..rig.build import build


def current_request(context: Any, root: Any) -> tuple[Asset, Matrix | None]:
    """The scene's request, with the locked parts of `root` pinned as they are."""
    request, frame = scene_request(context)
    locked = {name for name, obj in find.parts(root).items() if obj.cage.locked} if root else set()
    if not locked:
        return request, frame
    asset = find.asset_of(root)
    if request.parts:
        request = resolve(request, (asset.made_from or {}).get("seed", 0), [])
    graph = request.parts or tuple(Part(part.name, part.parent, part.label, joint=Joint()) for part in asset.parts)
    made = {part.name: part for part in asset.parts}
    locked |= {part.name for part in asset.parts if part.parent in locked and part.parent != asset.root.name}
    parts = [
        replace(made[part.name], parent=part.parent, after=None) if part.name in locked else part for part in graph
    ]
    parts = [replace(part, box=part.box or asset.root.box) if part.parent is None else part for part in parts]
    if request.style in (None, asset.style) and context.scene.cage.source == "BUILTIN":
        request = replace(request, style=asset.style, materials=(asset.materials or {}) | (request.materials or {}))
    return replace(request, parts=tuple(parts), size=None, category=request.category or asset.category), frame


def show(context: Any, built: Built, root: Any, frame: Matrix | None) -> Any:
    """Update `root`, or add a rig at the blockout or the 3D cursor."""
    made = build(context, built, root)
    if frame is not None:
        made.matrix_world = frame
    elif root is None:
        made.location = context.scene.cursor.location
    record = built.asset.made_from or {}
    notes = [f"Pins conflict: {conflict['reason']}" for conflict in record.get("conflicts", ())] + record.get(
        "notes", []
    )
    say(". ".join(note[0].upper() + note[1:] for note in notes[:3]))
    return made
