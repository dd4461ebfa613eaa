"""Render the pictures that the add-on's menu of kinds shows: `python scripts/thumbnails.py [--model FILE]`."""

import argparse
import tempfile
from collections import Counter
from pathlib import Path

import bpy
import numpy as np
import studio
from PIL import Image

from cage import Generator, from_json
from cage.catalog.kinds import KINDS, NUMBERS, generated_kinds
from cage.catalog.materials import finish_of
from cage.errors import CageError

PICTURES = studio.ROOT / "cage_blender" / "furniture" / "pictures"
SIZE, RENDERED, MARGIN, COLOURS, SAMPLES = 128, 256, 4, 96, 12
SEEDS = 24  # among which the most typical is taken
AJAR = 0.3
DARK = 110  # of 255: a darker finish is lost on Blender's panels


def is_dark(asset):
    return any(
        np.mean(list(bytes.fromhex(finish_of(asset.materials[slot]).colour))) < DARK for slot in ("body", "front")
    )


def typical_seed(generator, kind):
    """The seed whose size and parts are nearest to the usual ones, and light if any is."""
    seeds = range(NUMBERS[kind] * SEEDS, (NUMBERS[kind] + 1) * SEEDS)  # its own, or all would have one palette
    made = zip(seeds, generator.layouts(from_json({"kind": kind}), seeds), strict=True)
    assets = {seed: asset for seed, asset in made if not isinstance(asset, CageError)}
    if not assets:
        raise CageError("no seed works")
    counts = [Counter(part.label for part in asset.parts) for asset in assets.values()]
    labels = sorted(set().union(*counts))
    traits = np.log(
        [[*asset.size, *(1 + n[label] for label in labels)] for asset, n in zip(assets.values(), counts, strict=True)]
    )
    usual = [*np.log(KINDS[kind].size), *np.median(traits[:, 3:], 0)]
    oddness = dict(zip(assets, np.abs(traits - usual).sum(1), strict=True))
    return min(assets, key=lambda seed: (is_dark(assets[seed]), oddness[seed]))


def fitted(picture, size):
    """Cropped to what it shows, in the middle of a square."""
    picture = picture.crop(picture.getchannel("A").point(lambda alpha: 255 * (alpha > 8)).getbbox())
    scale = (size - 2 * MARGIN) / max(picture.size)
    picture = picture.resize([max(round(side * scale), 1) for side in picture.size], Image.LANCZOS)
    square = Image.new("RGBA", (size, size))
    square.paste(picture, ((size - picture.width) // 2, (size - picture.height) // 2))
    return square


def save(picture, name):
    picture.quantize(COLOURS, dither=Image.Dither.NONE).save(PICTURES / f"{name}.png", optimize=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--model", type=Path)
    parser.add_argument("--kinds", nargs="+", default=generated_kinds(), metavar="KIND[=SEED]")
    options = parser.parse_args()
    generator = Generator(options.model, device="cpu")
    with studio.addon(options.model), tempfile.TemporaryDirectory() as scratch:
        studio.set_up(RENDERED, SAMPLES)
        scene, tile = bpy.context.scene, Path(scratch) / "tile.png"
        scene.render.film_transparent, bpy.data.objects["Floor"].visible_camera = True, False
        for kind, _, seed in (entry.partition("=") for entry in options.kinds):
            try:
                seed = int(seed) if seed else typical_seed(generator, kind)
            except CageError as error:
                print(f"{kind} keeps the picture that it has: {error}")
                continue
            scene.cage.furniture.kind = kind
            bpy.ops.cage.generate(seed=seed)
            studio.pose(scene.cage.target, AJAR)
            studio.aim(scene.cage.target)
            studio.render(tile)
            save(fitted(Image.open(tile), SIZE), kind)
            print(f"{kind}={seed}")


if __name__ == "__main__":
    main()
