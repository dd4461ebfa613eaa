"""`cage train`."""

import os
from argparse import Namespace
from dataclasses import replace
from pathlib import Path

from ..asset.layout import Layout, to_layout
from ..asset.terms import of_data
from ..catalog.kinds import generated_categories
from ..catalog.labels import generated_labels
from ..errors import CageError
from ..formats.library import asset_folders, read_complete, select
from ..model.config import FINE_TUNING, PRESETS, read_config
from ..model.vocabulary import Vocabulary
from . import warn


def _data(options: Namespace, words: Vocabulary, most: int) -> tuple[list[Layout], tuple[str, ...]]:
    """The layouts to train on, and their terms."""
    if not options.data:
        if options.split:
            raise CageError("--split needs --data")
        return [], ()
    every = [
        read_complete(folder) for folder in select(asset_folders(options.data), options.split, ["train"], warn).values()
    ]
    small = [asset for asset in every if len(asset.parts) <= most]
    usable = [(asset, layout) for asset in small if words.covers(layout := to_layout(asset))]
    flaws = f"a category or label that the model lacks, several carcasses, or more than {most} parts"
    if not usable:
        raise CageError(f"{options.data}: every object has {flaws}")
    if len(usable) < len(every):
        warn(f"left out {len(every) - len(usable)} objects with {flaws}")
    return [layout for _, layout in usable], of_data(asset for asset, _ in usable)


def run(options: Namespace) -> int:
    from ..model.store import load_model
    from ..training.loop import train, vocabulary_of

    start = options.init and load_model(None if options.init == Path("shipped") else options.init)
    net, config = PRESETS[options.preset or (start.net.config.design if start else "fast")]
    if start:
        net = start.net.config if start.net.config.design == net.design else net
        config = replace(config, **FINE_TUNING)
    if options.config:
        net, config = read_config(options.config, net, config)
    net = replace(net, **dict.fromkeys((f"{kind}_attention" for kind in options.without), False))  # type: ignore[arg-type]
    if start and net != start.net.config:
        raise CageError(f"{options.init}: its network differs from the one that the preset and settings ask for")
    if not (net.local_attention or net.global_attention or net.graph_attention):
        raise CageError("the network needs at least one kind of attention")
    words = vocabulary_of(options.out, start or net)
    layouts, terms = _data(options, words, net.most_parts)
    if unknown := [word for word in (*generated_categories(), *generated_labels()) if word not in words]:
        warn(f"this model cannot learn {', '.join(unknown)}; only a new run without --init can")
    report = None
    if os.environ.get("RANK", "0") == "0":
        from ..training.log import TensorBoardLog

        report = TensorBoardLog(options.out / "log")
    print(
        train(
            options.out,
            start or net,
            replace(config, steps=options.steps or config.steps),
            layouts,
            options.device,
            report,
            terms,
        )
    )
    return 0
