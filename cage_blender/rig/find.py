"""Finding rigs and their parts. A rig is its hierarchy and custom properties alone, so copies are independent."""

import re
from functools import lru_cache
from typing import TYPE_CHECKING, Any

import bpy

from cage.errors import CageError

from .. import documents

if TYPE_CHECKING:
    from cage.asset.types import Asset

RIG_FORMAT = 2
ASSET, FORMAT, UNIT, OPEN = "cage_asset", "cage_format", "cage_unit", "open"  # on the root
PART, PIVOT, JOINT = "cage_part", "cage_pivot", "joint"  # on parts; a pivot is the empty that carries a user's object
ARMATURE = "cage_armature"  # on the armature and its skin
HOME = "cage_home_rig"  # on the root and its parts: a mark that they share, by which a part that came off is known
OWN_SLOTS = ("body", "front", "top", "handle", "glass")  # the material slots that the root has a setting for


def stem(name: str) -> str:
    """Without the number that Blender adds to a name that is taken."""
    return re.sub(r"\.\d{3,}$", "", name)


def name_for(asset: "Asset") -> str:
    """Of a new root, as in `ChestOfDrawers`."""
    return asset.kind.title().replace("_", "") if asset.kind else asset.category or asset.root.name


def is_named_for(obj: Any, asset: "Asset") -> bool:
    return stem(obj.name) in (name_for(asset), asset.category)


def root_of(obj: Any) -> Any:
    while obj and ASSET not in obj:
        obj = obj.parent
    return obj


def target(context: Any) -> Any:
    """The rig that Generate updates, if it is still in the scene."""
    root = context.scene.cage.target
    return root if root and ASSET in root and context.scene in root.users_scene else None


def active_root(context: Any) -> Any:
    return root_of(context.view_layer.objects.active) or target(context)


def require_root(context: Any) -> Any:
    root = active_root(context)
    if root is None:
        raise CageError("select a CAGE asset first")
    return root


def selected_roots(context: Any) -> list[Any]:
    """The rigs of which anything is selected, by name; or else the active one."""
    roots = {root for obj in context.selected_objects if (root := root_of(obj))}
    return sorted(roots, key=lambda root: root.name) or [require_root(context)]


def is_local(root: Any) -> bool:
    return not (root.library or root.override_library)


def require_local(root: Any) -> Any:
    if not is_local(root):
        raise CageError(f"{root.name} is linked from another file: change it there, or make it local")
    return root


def members(root: Any) -> list[Any]:
    """The root and all below it, but for other rigs that stand on it."""
    return [root, *(obj for obj in root.children_recursive if root_of(obj) == root)]


def ours(root: Any) -> list[Any]:
    """The members that the add-on made or rigged, without what the user parented to them."""
    return [obj for obj in members(root) if PART in obj or PIVOT in obj or ARMATURE in obj]


def parts(root: Any, key: str = PART) -> dict[str, Any]:
    """Objects by part name. Where a part has been duplicated, the original counts."""
    found: dict[str, Any] = {}
    for obj in sorted(members(root), key=lambda obj: obj.name):
        if key in obj:
            found.setdefault(obj[key], obj)
    return found


def strays(root: Any) -> dict[str, Any]:
    """The rig's parts that Blender left loose when the part that they sat on was deleted, with those on them."""
    present, found = parts(root), dict[str, Any]()
    lost = {part.name for part in asset_of(root).parts if part.parent and part.parent not in present} - present.keys()
    for obj in sorted(bpy.context.scene.objects, key=lambda obj: obj.name) if lost else ():
        is_ours = obj.get(PART) in lost and obj.get(HOME) in (None, root.get(HOME))
        if is_ours and not root_of(obj) and (obj.parent is None or PART in obj.parent):
            found.setdefault(obj[PART], obj)
    return found


def movers(root: Any) -> dict[str, Any]:
    """The objects that carry the joints."""
    return parts(root, PIVOT if PIVOT in root else PART)


def controls(root: Any) -> list[tuple[Any, str]]:
    """Each control's object and name."""
    return [(obj, key) for obj in movers(root).values() for key in (OPEN, JOINT) if key in obj]


def active_part(context: Any) -> str | None:
    obj = context.view_layer.objects.active
    return obj.get(PART, obj.get(PIVOT)) if root_of(obj) else None


@lru_cache(32)
def _parsed(text: str) -> "Asset":
    from cage.asset.validate import require_complete

    return require_complete(documents.parse(text))


def asset_of(root: Any) -> "Asset":
    if root.get(FORMAT) not in range(1, RIG_FORMAT + 1):
        raise CageError(f"{root.name} was made by a newer release of the add-on")
    return _parsed(str(root[ASSET]))
