"""Render a contact sheet: a row for each kind, with consecutive seeds, each closed and open.

python scripts/gallery.py out/sheet.jpg --count 8 --quick --rows 8
"""

import argparse
import sys
import tempfile
from pathlib import Path

import bpy
import studio
from PIL import Image, ImageDraw

from cage.catalog.kinds import generated_kinds

OPENING = 0.9


def row_of(kind, seeds, size, tile):
    """A seed that fails leaves its tiles red, and says why."""
    graph, row = bpy.context.scene.cage, Image.new("RGB", (2 * size * len(seeds), size), "darkred")
    graph.furniture.kind = kind
    for column, seed in enumerate(seeds):
        try:
            bpy.ops.cage.generate(seed=seed)
        except RuntimeError as error:
            print(f"{kind}, seed {seed}: {error}", file=sys.stderr)
            continue
        closed = studio.corners(graph.target)
        studio.pose(graph.target, OPENING)
        studio.aim(graph.target, closed)
        for opened in (1, 0):
            studio.pose(graph.target, OPENING * opened)
            studio.render(tile)
            row.paste(Image.open(tile), ((2 * column + opened) * size, 0))
    ImageDraw.Draw(row).text((4, 2), f"{kind}, seeds {seeds[0]} to {seeds[-1]}", "black", font_size=max(size // 16, 11))
    return row


def save(rows, path):
    sheet = Image.new("RGB", (rows[0].width, rows[0].height * len(rows)))
    for number, row in enumerate(rows):
        sheet.paste(row, (0, number * row.height))
    path.parent.mkdir(parents=True, exist_ok=True)
    sheet.save(path, quality=88)


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("picture", type=Path)
    parser.add_argument("--kinds", nargs="+", choices=generated_kinds(), default=generated_kinds(), metavar="KIND")
    parser.add_argument("--model", type=Path)
    parser.add_argument("--library", type=Path)
    parser.add_argument("--first", type=int, default=0, help="the first row's first seed; the rows go on from there")
    parser.add_argument("--count", type=int, default=4, help="seeds of each kind")
    parser.add_argument("--rows", type=int, help="at most so many a sheet; the sheets are numbered")
    parser.add_argument("--size", type=int, default=240, help="of a tile, in pixels")
    parser.add_argument("--samples", type=int, default=12)
    parser.add_argument("--quick", action="store_true", help="the solid view's shading instead of Cycles")
    options = parser.parse_args()
    picture, per_sheet, rows = options.picture, options.rows or len(options.kinds), []
    with studio.addon(options.model) as preferences, tempfile.TemporaryDirectory() as scratch:
        studio.set_up(options.size, options.samples)
        if options.quick:
            studio.use_workbench()
        if options.library:
            preferences.library, bpy.context.scene.cage.source = str(options.library.resolve()), "LIBRARY"
        for number, kind in enumerate(options.kinds):
            # A seed draws the same style and palette for every kind, so each row has its own.
            first, (sheet, place) = options.first + number * options.count, divmod(number, per_sheet)
            rows[place:] = [row_of(kind, range(first, first + options.count), options.size, Path(scratch) / "tile.png")]
            save(rows, picture.with_stem(f"{picture.stem}_{sheet + 1}") if options.rows else picture)


if __name__ == "__main__":
    main()
