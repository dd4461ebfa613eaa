"""What the operators that generate have in common."""

from typing import Any

from ..backend.job import Job
from ..rig import find

Command = tuple[str, dict[str, Any]]
VARIATION = "cage_variation"  # on the root of a variation: its seed


class AssetJob(Job):
    """Remembers its rig by name, because undo invalidates objects."""

    activity = "Generating"
    _name = ""

    def uses_library(self, context: Any) -> bool:
        return bool(context.scene.cage.source == "LIBRARY")

    def remember(self, root: Any) -> Any:
        self._name = root.name if root else ""
        return root

    def rig(self, context: Any) -> Any:
        root = context.scene.objects.get(self._name)
        return root if root and find.ASSET in root else None


def is_generated(root: Any) -> bool:
    """Whether this is a rig that generating may change."""
    return bool(root) and find.PIVOT not in root and find.is_local(root)


def selected_rig(context: Any) -> Any:
    """The generated rig that is selected, unless it is a variation."""
    obj = context.view_layer.objects.active
    root = find.root_of(obj if obj and obj.select_get() else None)
    return root if is_generated(root) and VARIATION not in root else None


def subject(context: Any) -> Any:
    """The rig that the panel's request goes to: the last one, or a copy of it that is selected."""
    from ..rig.record import request_of

    root, chosen = find.target(context), selected_rig(context)
    return chosen if root and chosen and chosen != root and request_of(chosen) == request_of(root) else root
