"""The paper's retrieval: donors of the same graph hash, ranked by AID."""

import json
from contextlib import suppress
from functools import cache, lru_cache
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from ...asset.layout import Array, Layout, to_layout
from ...asset.mesh import Built, Mesh
from ...asset.terms import licence_of
from ...asset.types import Asset
from ...catalog.carcass import Carcass
from ...catalog.designs import LIBRARY
from ...catalog.kinds import CATEGORIES, OTHER, structure_of
from ...catalog.labels import FRONTS, Label, Role, playing
from ...errors import CageError
from ...files import atomic
from ...formats.library import asset_folders, read_built, read_complete
from .aid import Candidates
from .cladding import Walls, walls_of
from .palette import palette_of

_INDEX, _INDEX_FORMAT = ".index.json", 2
_KEYS = ("stamp", "category", "hash", "outline", "labels")
_SHORTLIST, _DONORS = 12, 5
_FRONT_WEIGHT = 0.3  # in an outline, against the logarithms of the proportions


class Choice(NamedTuple):
    donor: str
    part: int


def graph_hash(layout: Layout) -> str:
    """The Weisfeiler-Lehman hash of the labelled tree without its handles, which do not bear on the body."""
    import networkx as nx  # slow to load, and only a library needs it

    kept = np.flatnonzero(~playing(layout, Role.GRIP)).tolist()
    graph = nx.Graph()
    graph.add_nodes_from((i, {"label": layout.label[i]}) for i in kept)
    graph.add_edges_from((i, int(layout.parent[i])) for i in kept if layout.parent[i] in kept)
    return str(nx.weisfeiler_lehman_graph_hash(graph, node_attr="label"))


def _outline(layout: Layout) -> list[float]:
    """A few numbers by which a large library is narrowed down before AID: proportions, and where the fronts are."""
    body, size = layout.box[layout.root], np.maximum(layout.extent[layout.root], 1e-9)
    spots = np.stack(np.meshgrid(*[np.arange(0.125, 1, 0.25)] * 2), -1).reshape(-1, 1, 2)
    rect = ((layout.box - body[0]) / size)[..., ::2]
    covers = ((spots > rect[:, 0]) & (spots < rect[:, 1])).all(-1)
    grids = [_FRONT_WEIGHT * covers[:, playing(layout, role)].any(1) for role in FRONTS]
    return np.concatenate([np.log(size / size.mean()), *grids]).round(3).tolist()


class Library:
    """Indexed once; an object's layout and meshes are read when they are first needed."""

    def __init__(self, path: Path) -> None:
        self.folders = {
            name: folder for name, folder in asset_folders(path).items() if (folder / "asset.glb").is_file()
        }
        if not self.folders:
            raise CageError(f"{path}: holds no asset with meshes")
        entries = self._index(path / _INDEX)
        self.names = list(self.folders)
        self.category, self.hash, self.outline = (
            np.array([entries[name][key] for name in self.names]) for key in ("category", "hash", "outline")
        )
        self._carcasses = ~np.isin(self.category, [name for name, kind in CATEGORIES.items() if kind.fit])
        self._holders = cache(lambda label: np.array([label in entries[name]["labels"] for name in self.names]))
        self.asset = lru_cache(512)(self._asset)
        self.structure = lru_cache(512)(lambda name: structure_of(self.asset(name)[1]))
        self.built = lru_cache(48)(self._built)
        self.palette = lru_cache(64)(lambda name: palette_of(self.built(name), self.structure(name)))
        self.walls = lru_cache(512)(self._walls)

    def _asset(self, name: str) -> tuple[Asset, Layout]:
        asset = read_complete(self.folders[name])
        return asset, to_layout(asset)

    def _built(self, name: str) -> Built:
        return read_built(self.folders[name])

    def _walls(self, name: str) -> Walls | None:
        meshes, structure = self.meshes(self.body(name)), self.structure(name)
        return walls_of(meshes, Carcass(structure, structure.root)) if meshes else None

    def body(self, donor: str) -> Choice:
        return Choice(donor, self.asset(donor)[1].root)

    def meshes(self, choice: Choice) -> tuple[Mesh, ...]:
        built = self.built(choice.donor)
        return built.shapes[built.asset.parts[choice.part].name].meshes

    def licence(self, donor: str) -> str:
        asset = self.asset(donor)[0]
        return licence_of(asset) if asset.licence else f"as the library object {donor}"

    def of_category(self, donors: list[str], layout: Layout) -> list[str]:
        """The donors whose body can stand for this layout's: a bookcase makes no washing machine."""
        return [
            name for name in donors if self.asset(name)[0].category in (layout.category.item(), OTHER.category, None)
        ]

    def source(self, choice: Choice) -> str:
        """What a part's `mesh` says of this choice."""
        return f"{LIBRARY}{choice.donor}#{self.asset(choice.donor)[0].parts[choice.part].name}"

    def find(self, source: str) -> Choice | None:
        donor, _, name = source.removeprefix(LIBRARY).partition("#")
        names = [part.name for part in self.asset(donor)[0].parts] if donor in self.folders else []
        return Choice(donor, names.index(name)) if name in names else None

    def _index(self, file: Path) -> dict[str, Any]:
        """The index is a cache: a missing or damaged one is made again, and a read-only library goes without."""
        stored: dict[str, Any] = {}
        with suppress(OSError, ValueError, LookupError, TypeError):
            found = json.loads(file.read_bytes())[f"format {_INDEX_FORMAT}"]
            stored = {name: {key: found[name][key] for key in _KEYS} for name in found}
        entries = {}
        for name, folder in self.folders.items():
            status = (folder / "asset.json").stat()
            stamp = [status.st_mtime_ns, status.st_size]
            entries[name] = stored.get(name, {})
            if entries[name].get("stamp") != stamp:
                layout = self._asset(name)[1]
                entries[name] = {
                    "stamp": stamp,
                    "category": layout.category.item(),
                    "hash": graph_hash(layout),
                    "outline": _outline(layout),
                    "labels": sorted(set(layout.label.tolist())),
                }
        if entries != stored:
            with suppress(OSError), atomic(file) as draft:
                draft.write_text(json.dumps({f"format {_INDEX_FORMAT}": entries}))
        return entries

    def _nearest(self, layout: Layout, *preferences: Array) -> list[str]:
        """The shortlist among the first of the masks that is not empty."""
        rows = next((np.flatnonzero(mask) for mask in preferences if mask.any()), np.zeros(0, int))
        distance = np.square(self.outline[rows] - _outline(layout)).sum(1)
        return [self.names[row] for row in rows[np.argsort(distance, kind="stable")[:_SHORTLIST]]]

    def donors(self, layout: Layout) -> list[str]:
        """The best objects to take the body from."""
        kin, alike = self.category == layout.category.item(), self.hash == graph_hash(layout)
        names = self._nearest(layout, kin & alike, kin, alike & self._carcasses, self._carcasses, np.ones_like(kin))
        distances = Candidates([self.asset(name)[1] for name in names], as_authors=False).aid(layout)
        return [names[row] for row in np.argsort(distances, kind="stable")[:_DONORS]]

    def kin(self, layout: Layout) -> list[str]:
        """The objects of the same category that are nearest in outline, whatever their graphs."""
        return self._nearest(layout, self.category == layout.category.item())[:_DONORS]

    def having(self, layout: Layout, label: Label) -> list[str]:
        """Objects that have a part of this label: of the same category if there are any."""
        has = self._holders(label.name)
        return self._nearest(layout, has & (self.category == layout.category.item()), has & self._carcasses)
