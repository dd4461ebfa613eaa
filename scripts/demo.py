"""Make an animated .blend of a request, and a picture of it open, in a new folder under out/."""

import argparse
import itertools
from pathlib import Path

import bpy
import studio


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("request", type=Path, nargs="?", default=studio.ROOT / "examples" / "cabinet.json")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--library", type=Path)
    options = parser.parse_args()
    folder = next(path for k in itertools.count(1) if not (path := studio.ROOT / "out" / f"demo_{k}").exists())
    with studio.addon() as preferences:
        scene = bpy.context.scene
        scene.frame_end = 100
        if options.library:
            preferences.library, scene.cage.source = str(options.library.resolve()), "LIBRARY"
        bpy.ops.cage.load_request(filepath=str(options.request.resolve()))
        bpy.ops.cage.generate(seed=options.seed)
        bpy.ops.cage.animate()
        studio.set_up(720, 16)
        scene.frame_set(32)
        studio.aim(scene.cage.target)
        folder.mkdir(parents=True)
        studio.render(folder / "picture.png")
        scene.render.filepath = "//picture.png"
        bpy.ops.wm.save_as_mainfile(filepath=str(folder / "asset.blend"))
    print(f"Wrote {folder / 'asset.blend'} and {folder / 'picture.png'}")


if __name__ == "__main__":
    main()
