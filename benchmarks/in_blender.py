"""Speed in Blender: registration, click to rig, the longest stall, playback, and the child's memory.

python benchmarks/in_blender.py [LIBRARY]
"""

import json
import sys
import tempfile
import time
from pathlib import Path

import bpy
from timing import cabinet, seconds, show

sys.path.insert(0, str(Path(__file__).parents[1] / "scripts"))
import studio


def load(parts):
    with tempfile.TemporaryDirectory() as scratch:
        (path := Path(scratch) / "request.json").write_text(json.dumps(cabinet(parts)))
        bpy.ops.cage.load_request(filepath=str(path))


def click(seed):
    bpy.ops.cage.generate(seed=seed)
    bpy.context.view_layer.update()


def stalls():
    """What a button does on Blender's own thread: building the rig from the child's answer."""
    from cage_blender.backend.job import fetch
    from cage_blender.blockout.pins import scene_request
    from cage_blender.generate.actions import order, update

    graph, times = bpy.context.scene.cage, []
    for seed in range(20, 31):
        library = graph.source == "LIBRARY"
        made = order(graph.target, scene_request(bpy.context)[0], seed, library)
        built, start = fetch(*made.command(), library), time.perf_counter()
        update(bpy.context, built, made, graph.target, None)
        bpy.context.view_layer.update()
        times.append(time.perf_counter() - start)
    return sorted(times)


def main():
    import addon_utils

    sys.path.insert(0, str(studio.ROOT))
    start = time.perf_counter()
    addon_utils.enable("cage_blender", default_set=True)
    show("import and registration", f"{1000 * (time.perf_counter() - start):.0f} ms")
    addon_utils.disable("cage_blender", default_set=True)
    with studio.addon() as preferences:
        from cage_blender.backend import child

        graph, start = bpy.context.scene.cage, time.perf_counter()
        click(0)
        show("first click, cold", f"{time.perf_counter() - start:.2f} s")
        preferences.library = str(Path(sys.argv[1]).resolve()) if sys.argv[1:] else ""
        for graph.source in ("BUILTIN", "LIBRARY")[: len(sys.argv)]:
            for parts in (3, 9, 32):
                load(parts)
                taken, stalled = seconds(click, 11), stalls()
                show(
                    f"click to rig, {graph.source.lower()}, {parts} parts",
                    f"{1000 * taken:.0f} ms; stall median {1000 * stalled[5]:.0f}, most {1000 * stalled[-1]:.0f} ms",
                )
        status = Path(f"/proc/{child.current.process.pid}/status").read_text()
        show("peak memory of the child", f"{int(status.split('VmHWM:')[1].split()[0]) / 1024:.0f} MB")
        bpy.ops.wm.read_homefile(use_empty=True)
        load(9)
        for seed in range(100):
            bpy.ops.cage.generate(seed=seed, new=True)
            bpy.ops.cage.animate()
        show("playback of 100 rigs of 9 parts", f"{1 / seconds(bpy.context.scene.frame_set, 60):.0f} frames/s")


if __name__ == "__main__":
    main()
