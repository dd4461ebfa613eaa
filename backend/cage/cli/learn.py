"""`cage learn`."""

from argparse import Namespace
from collections.abc import Iterator

from tqdm import tqdm

from ..asset.layout import to_asset
from ..asset.mesh import Built
from ..files import require_new
from ..formats.library import asset_folders, read_built, select
from ..meshes.dress import dress
from ..rigging.learn import learn
from ..training.corpus import corpus_layout
from ..training.extras import extra_object
from . import warn

_OBJECTS = 500


def _builtin() -> Iterator[Built]:
    for seed in range(_OBJECTS):
        yield extra_object(seed // 5) if seed % 5 == 0 else dress(to_asset(corpus_layout(seed)), seed=seed)


def run(options: Namespace) -> int:
    require_new(options.out)
    folders = list(select(asset_folders(options.data), options.split, ["train"], warn).values()) if options.data else []
    objects = tqdm(
        map(read_built, folders) if folders else _builtin(), total=len(folders) or _OBJECTS, unit="object", delay=1
    )
    units = learn(objects)
    require_new(options.out)  # another run may have finished meanwhile
    units.save(options.out)
    print(f"{len(units.classes)} units: {options.out}")
    return 0
