"""Furniture and appliances that open, from a part graph. Names load on first use, so importing this is instant."""

from importlib import import_module
from typing import Any

_HOMES = {
    "Asset": "asset.types", "Part": "asset.types", "Box": "asset.types", "Joint": "asset.types",
    "Physics": "asset.types", "Built": "asset.mesh", "CageError": "errors", "Generator": "api",
    "Construction": "asset.types",
    "Follows": "asset.types", "read_asset": "formats.native", "from_json": "formats.native",
    "json_schema": "formats.native", "to_json": "asset.schema",
    "read_built": "formats.library", "save": "formats.save", "rig_file": "api",
}  # fmt: skip
__all__ = list(_HOMES)


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'cage' has no attribute {name!r}")
    return getattr(import_module(f".{_HOMES[name]}", __name__), name)
