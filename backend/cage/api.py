"""The one way from a request to an asset, for scripts, the command line and Blender."""

from collections.abc import Iterable
from dataclasses import replace
from functools import cached_property
from numbers import Integral
from pathlib import Path
from typing import TYPE_CHECKING

from .asset.mesh import Built
from .asset.schema import to_json
from .asset.terms import made_by
from .asset.types import Asset
from .catalog.look import check_look, with_look
from .errors import CageError, about
from .formats.native import from_json
from .layout.choose import layouts

if TYPE_CHECKING:
    from .meshes.retrieval.library import Library
    from .model.sampler import Sampler


def _checked(asset: Asset) -> Asset:
    """An asset that may be built by hand, of numpy's numbers and of lists, as if it were read from a file."""
    if not isinstance(asset, Asset):
        raise CageError(
            f"needs an Asset, not a {type(asset).__name__}; `cage.read_asset` and `cage.from_json` make one"
        )
    return from_json(to_json(asset))


def _seed(seed: int) -> int:
    if not isinstance(seed, Integral):
        raise CageError(f"the seed {seed!r} is not a whole number")
    return int(seed)


class Generator:
    """Holds a model and perhaps a library, each loaded on first use. Keep one for as long as you generate."""

    def __init__(
        self, model: str | Path | None = None, library: str | Path | None = None, device: str = "auto"
    ) -> None:
        self._model, self._library, self._device = model, library, device

    @cached_property
    def sampler(self) -> "Sampler":
        from .model.sampler import Sampler
        from .model.store import load_model

        return Sampler(load_model(Path(self._model) if self._model else None), self._device)

    @property
    def on_gpu(self) -> bool:
        """Whether the model is loaded, and on a GPU."""
        return "sampler" in vars(self) and self.sampler.device.type != "cpu"

    @cached_property
    def library(self) -> "Library | None":
        if not self._library:
            return None
        from .meshes.retrieval.library import Library

        return Library(Path(self._library))

    def layouts(self, request: Asset, seeds: Iterable[int], raw: bool = False) -> list[Asset | CageError]:
        """For each seed an asset without meshes, or the error that says why there is none."""
        request = _checked(request)
        check_look(request)
        wanted = [(request, _seed(seed)) for seed in seeds]
        results = zip(layouts(self.sampler, wanted, raw), wanted, strict=True)
        return [made if isinstance(made, CageError) else with_look(made, seed) for made, (_, seed) in results]

    def layout(self, request: Asset, seed: int = 0, raw: bool = False) -> Asset:
        """Boxes, joints and look, without meshes."""
        (made,) = self.layouts(request, [seed], raw)
        if isinstance(made, CageError):
            raise made
        return made

    def dress(self, asset: Asset, check: bool = True) -> Built:
        """Meshes and colliders for a complete layout. One that comes straight from `layouts` needs no `check`."""
        from .meshes.dress import dress

        return dress(_checked(asset) if check else asset, self.library)

    def generate(self, request: Asset, seed: int = 0, raw: bool = False) -> Built:
        """A finished asset."""
        return self.dress(self.layout(request, seed, raw), check=False)


def rig_file(
    path: str | Path, generator: Generator | None = None, units: str | Path | None = None, up: str = "y"
) -> Built:
    """Rig the parts in a GLB or OBJ file."""
    from .rigging.rig import describe, predict, read_parts
    from .rigging.units import load_units

    learned = load_units(units)
    with about(path):
        parts = read_parts(Path(path), up)
    sampler = (generator or Generator()).sampler
    with about(path):
        built = describe(parts, predict(parts, sampler, learned))
    return replace(built, asset=made_by(built.asset, sampler.model.hash, sampler.model.terms))
