"""Imports point one way. Those inside functions, and those only for types, count too."""

import ast
from graphlib import CycleError, TopologicalSorter
from importlib.util import resolve_name
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
PACKAGES = {"cage": ROOT / "backend", "cage_blender": ROOT}
# Each may import from the rows above it, and from none beside it.
LAYERS = (
    "errors",
    "files workers",
    "locks",
    "asset",
    "catalog",
    "formats model",
    "layout meshes",
    "rigging metrics",
    "api training",
    "bulk service",
    "cli",
    "__main__",
)
ONLY_IN = {"torch": {"model", "training", "service"}, "bpy": set(), "mathutils": set()}


def imports_of(package, folder=None):
    """For each module of a package, the modules that it imports."""
    folder = folder or PACKAGES[package]
    paths = (folder / package).rglob("*.py")
    modules = {".".join(p.relative_to(folder).with_suffix("").parts).removesuffix(".__init__"): p for p in paths}
    found = {}
    for module, path in modules.items():
        home, found[module] = ".".join(path.relative_to(folder).parts[:-1]), set()
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(node, ast.Import):
                found[module] |= {alias.name for alias in node.names}
            elif isinstance(node, ast.ImportFrom):
                source = resolve_name("." * node.level + (node.module or ""), home)
                found[module] |= {name if (name := f"{source}.{a.name}") in modules else source for a in node.names}
    return found


def by_folder(imports, package):
    """The same between the package's own folders and top-level modules."""
    found = {}
    for module, targets in imports.items():
        if module != package:
            own = module.split(".")[1]
            others = {target.split(".")[1] for target in targets if target.startswith(f"{package}.")}
            found[own] = found.get(own, set()) | others - {own}
    return found


@pytest.mark.parametrize("package", PACKAGES)
def test_there_is_no_cycle_between_modules_or_folders(package):
    imports = imports_of(package)
    assert len(list(TopologicalSorter(imports).static_order())) > 40
    assert len(list(TopologicalSorter(by_folder(imports, package)).static_order())) > 5


def test_the_check_notices_a_cycle_through_a_function(tmp_path):
    (tmp_path / "pack").mkdir()
    (tmp_path / "pack" / "a.py").write_text("from . import b")
    (tmp_path / "pack" / "b.py").write_text("def f():\n    from .a import g")
    with pytest.raises(CycleError):
        TopologicalSorter(imports_of("pack", tmp_path)).prepare()


def test_the_backend_imports_only_from_lower_layers():
    level = {name: row for row, names in enumerate(LAYERS) for name in names.split()}
    folders = by_folder(imports_of("cage"), "cage")
    assert [(own, other) for own, others in folders.items() for other in others if level[other] >= level[own]] == []


def test_heavy_packages_stay_where_they_belong():
    for module, targets in imports_of("cage").items():
        folder, used = [*module.split("."), ""][1], {target.split(".")[0] for target in targets}
        assert all(folder in ONLY_IN[name] for name in used & ONLY_IN.keys()), module
        if folder in ("asset", "catalog"):
            assert not used & {"scipy", "trimesh", "manifold3d", "PIL", "networkx", "safetensors"}, module
    used = {target for targets in imports_of("cage_blender").values() for target in targets}
    assert not [name for name in used if name.startswith(("torch", "cage.model", "cage.meshes", "cage.api"))]
