"""Render consecutive seeds of each category, closed and open: `python scripts/gallery.py docs/images/gallery.jpg`."""

import argparse
import tempfile
from pathlib import Path

import bpy
import studio
from PIL import Image

from cage.catalog.kinds import generated_categories


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("picture", type=Path)
    parser.add_argument("--categories", nargs="+", default=generated_categories(), help="a row for each")
    parser.add_argument("--first", type=int, default=0)
    parser.add_argument("--count", type=int, default=4)
    parser.add_argument("--size", type=int, default=240)
    parser.add_argument("--samples", type=int, default=12)
    parser.add_argument("--library", type=Path)
    options = parser.parse_args()
    size = options.size
    sheet = Image.new("RGB", (2 * size * options.count, size * len(options.categories)))
    with studio.addon() as preferences, tempfile.TemporaryDirectory() as scratch:
        studio.set_up(size, options.samples)
        graph, tile = bpy.context.scene.cage, Path(scratch) / "tile.png"
        if options.library:
            preferences.library, graph.source = str(options.library.resolve()), "LIBRARY"
        for row, graph.category in enumerate(options.categories):
            for column in range(options.count):
                bpy.ops.cage.generate(seed=options.first + column + options.count * row)
                for opened in (1, 0):
                    graph.target["open"] = 0.9 * opened
                    graph.target.update_tag()
                    if opened:
                        studio.aim(graph.target)
                    studio.render(tile)
                    sheet.paste(Image.open(tile), ((2 * column + opened) * size, row * size))
    sheet.save(options.picture, quality=88)


if __name__ == "__main__":
    main()
