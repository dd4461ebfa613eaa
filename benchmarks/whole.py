"""How many retrieved assets are whole, and how many keep a library's body.

python benchmarks/whole.py LIBRARY [--split split.json --half test] [--count 96] [--model FILE]

Each is compared with the same layout in built-in parts. The judges are Blender's ray caster, with rays in all
directions, and a voxel grid; retrieval uses neither, and none of its code is called here.
"""

import argparse
import io
import json
import shutil
import tempfile
import time
from collections import Counter, defaultdict
from functools import cache
from pathlib import Path

import bpy  # noqa: F401  (it provides mathutils)
import numpy as np
from mathutils.bvhtree import BVHTree
from mathutils.geometry import barycentric_transform
from PIL import Image
from scipy import ndimage

from cage import Asset, Generator
from cage.asset import boxes
from cage.asset.layout import to_layout, unit
from cage.asset.mesh import areas, surface_points, triangles_of
from cage.catalog.carcass import Carcass
from cage.catalog.kinds import KINDS, generated_kinds, kind_of, structure_of
from cage.catalog.labels import FRONTS

RAYS = 600
GAP = 0.004  # between a part and what carries it, beyond the built-in one's
LEAK = 0.02  # of the rays from within a shut compartment, beyond the built-in one's
DEEP, MISSING = 0.08, 0.06  # a surface that lies so much deeper is missing; the share of the body that may be
BLOCKED = 0.5  # of the rays that reach the middle of a built-in compartment or hollow
VOXEL, LOOSE = 0.012, 6  # a piece of so many voxels is seen
COLOUR, GAMMA, TEXELS = 0.2, 2.2, 64  # the first is a difference in sRGB
OPAQUE, MUCH = 0.9, 0.15
OWN = 0.5  # of the outside of a body that counts as the library's


class Scene:
    """Some parts of an asset, shut."""

    def __init__(self, built, names):
        self.meshes = [mesh for name in names for mesh in built.shapes[name].meshes]
        self.triangles = triangles_of(self.meshes)
        self.ends = np.cumsum([len(mesh.faces) for mesh in self.meshes])
        corners = self.triangles.reshape(-1, 3)
        self.tree = BVHTree.FromPolygons(corners.tolist(), np.arange(len(corners)).reshape(-1, 3).tolist())

    def _hits(self, starts, ways):
        return [self.tree.ray_cast(start, way) for start, way in zip(starts.tolist(), ways.tolist(), strict=True)]

    def cast(self, starts, ways):
        return np.array([np.inf if distance is None else distance for *_, distance in self._hits(starts, ways)])

    def surfaces(self, starts, ways):
        """The material and the UV wherever a ray hits."""
        for point, _, face, _ in self._hits(starts, ways):
            if face is not None:
                number = np.searchsorted(self.ends, face, "right")
                mesh = self.meshes[number]
                uv = np.pad(mesh.uv[mesh.faces[face - self.ends[number]]], ((0, 0), (0, 1)))
                yield mesh.material, np.nan_to_num(barycentric_transform(point, *self.triangles[face], *uv))[:2]

    def gap(self, other, rng):
        points = [*surface_points(other.triangles, RAYS, rng)[0], *other.triangles.reshape(-1, 3)[: 5 * RAYS]]
        return min(self.tree.find_nearest(point.tolist())[3] for point in points)

    def loose_pieces(self, rng):
        points = surface_points(self.triangles, int(5 * areas(self.triangles).sum() / VOXEL**2) + 1, rng)[0]
        starts, ways = self.triangles.reshape(-1, 3), (np.roll(self.triangles, 1, 1) - self.triangles).reshape(-1, 3)
        counts = (2 * np.linalg.norm(ways, axis=1) / VOXEL).astype(int) + 1  # along the edges too, for wires
        edge = np.repeat(np.arange(len(counts)), counts)
        shares = (np.arange(len(edge)) - (counts.cumsum() - counts)[edge]) / counts[edge]
        points = np.concatenate([points, starts[edge] + ways[edge] * shares[:, None]])
        cells = ((points - points.min(0)) / VOXEL).astype(int)
        grid = np.zeros(cells.max(0) + 1, bool)
        grid[tuple(cells.T)] = True
        return int((np.bincount(ndimage.label(grid, np.ones((3, 3, 3)))[0][grid]) >= LOOSE).sum()) - 1


@cache
def pixels_of(texture):
    return np.array(Image.open(io.BytesIO(texture)).convert("RGB").resize((TEXELS, TEXELS))) / 255


def colour_at(material, uv):
    column, row = (uv * TEXELS // 1 % TEXELS).astype(int)
    return np.array(material.colour[:3]) ** (1 / GAMMA) * (
        pixels_of(material.texture)[-1 - row, column] if material.texture else 1
    )


def within(box, rng):
    return rng.uniform(box[0], box[1], (RAYS, 3))


def from_around(box, rng):
    """Rays at a box, from eye level and above."""
    ways = unit(rng.normal(size=(RAYS, 3)))
    ways[:, 2] = -np.abs(ways[:, 2])
    return within(box, rng) - ways * np.linalg.norm(box[1] - box[0]), ways


def towards(box, normal, rng):
    """Rays that come to the middle of a box's side from 2 m away, a little askew."""
    ways = unit(rng.normal(size=(RAYS, 3)) * 0.05 - normal)
    return within(boxes.grown(box, -0.15 * (box[1] - box[0])), rng) - 2 * ways, ways


def shape_faults(built, plain, structure, rng):
    names, carcass = [part.name for part in built.asset.parts], Carcass(structure, structure.root)
    both, root = (built, plain), names[structure.root]
    shut, bodies = [Scene(each, names) for each in both], [Scene(each, [root]) for each in both]
    for part in built.asset.parts:
        if part.parent:
            carriers = bodies if part.parent == root else [Scene(each, [part.parent]) for each in both]
            ours, usual = (c.gap(Scene(each, [part.name]), rng) for c, each in zip(carriers, both, strict=True))
            yield from [f"floats: {part.name}"] * (ours > usual + GAP)
    if shut[0].loose_pieces(rng) > shut[1].loose_pieces(rng):
        yield "loose piece"
    rooms = [(bay.face, bay.face.world(box), bay.fronts[0]) for bay, box in carcass.cavities]
    for face, room, front in rooms:
        rays = within(boxes.grown(room, -0.2 * (room[1] - room[0])), rng), unit(rng.normal(size=(RAYS, 3)))
        ours, usual = (np.isinf(scene.cast(*rays)).mean() for scene in shut)
        yield from [f"leaks: {names[front]}"] * bool(ours > usual + LEAK)
        rays = towards(room, face.normal, rng)
        ours, usual = ((scene.cast(*rays) > 2).mean() for scene in bodies)
        yield from [f"blocked: {names[front]}"] * bool(ours < BLOCKED * usual)
    rays = from_around(carcass.box, rng)
    ours, usual = (np.minimum(scene.cast(*rays), 1e3) for scene in shut)
    if kind_of(built.asset).construction.plinth or not kind_of(built.asset).construction.of_boards:
        yield from ["missing surface"] * bool((ours > usual + DEEP).mean() > MISSING)
        for name, normal in (("niche", [0, -1, 0]), ("bowl", [0, 0, 1])):
            starts, ways = towards(carcass.box, np.array(normal), rng)
            entry = Scene(plain, names).cast(starts, ways)
            depths = [
                -(starts + ways * np.minimum(d, 9)[:, None]) @ normal for d in (shut[0].cast(starts, ways), entry)
            ]
            ours, usual = (depth + (carcass.box @ normal).max() > DEEP for depth in depths)
            yield from [f"filled {name}"] * bool(usual.mean() > MISSING and ours[usual].mean() < BLOCKED)
    stated = built.asset.construction.support
    if kind_of(built.asset).construction.plinth and stated in ("legs", "plinth") and carcass.foot > 2 * VOXEL:
        low = boxes.along(carcass.box, 2, *(carcass.box[0, 2] + np.array([0.1, 0.4]) * carcass.foot))
        starts = within(low, rng) - [0, 2, 0]
        solid = np.isfinite(bodies[0].cast(starts, np.tile([0.0, 1, 0], (RAYS, 1)))).mean()
        yield from [f"no {stated}"] * bool((solid > 0.5) != (stated == "plinth"))


def colour_faults(built, structure, rng):
    """A front from elsewhere must have a colour of the body's outside, or of a front that came with the body."""
    parts = built.asset.parts

    def seen(index, rays):
        """The colour of each opaque material that takes much of the view."""
        found, hits = defaultdict(list), list(Scene(built, [parts[index].name]).surfaces(*rays))
        for material, uv in hits:
            if material.slot != "handle":  # a built-in porthole's ring is hardware
                found[material].append(colour_at(material, uv))
        return [
            np.median(each, 0) for m, each in found.items() if m.colour[3] > OPAQUE and len(each) > MUCH * len(hits)
        ]

    fronts = {
        index: seen(index, towards(member.box, member.face.normal, rng))
        for index in structure.fronts
        if (member := structure.members[index]).role in FRONTS
    }
    donors = [part.mesh.partition("#")[0] for part in parts]
    own = [index for index in fronts if donors[index] == donors[structure.root] != "builtin:fitted"]
    allowed = seen(structure.root, from_around(structure.layout.box[structure.root], rng))
    allowed += [colour for index in own for colour in fronts[index]]
    for index, colours in fronts.items():
        if donors[index].startswith("library:") and f"{built.asset.category}/" not in donors[index]:
            yield from [f"foreign: {parts[index].name}"] * (not structure.construction.of_boards)
        if colours and not any(np.abs(one - other).max() < COLOUR for one in colours for other in allowed):
            yield f"colour: {parts[index].name}"


def judge(built, plain):
    """The faults, and the share of the body's outside that is the library's."""
    rng, structure = np.random.default_rng(0), structure_of(to_layout(built.asset))
    faults = [*shape_faults(built, plain, structure, rng), *colour_faults(built, structure, rng)]
    root = built.asset.root
    if not root.mesh.startswith("library:"):
        return faults, 0.0
    rays, body = from_around(structure.layout.box[structure.root], rng), Scene(built, [root.name])
    outside = body.cast(*rays) <= Scene(built, list(built.shapes)).cast(*rays)
    added = {mesh.material.name for mesh in plain.shapes[root.name].meshes}
    hit = [material for material, _ in body.surfaces(rays[0][outside], rays[1][outside])]
    return faults, float(np.mean([m.name not in added and not m.name.endswith("_fitted") for m in hit]))


def requests(categories, first, count):
    """Even seeds ask for the library's categories in turn, and odd ones for their kinds."""
    kinds = [name for name in generated_kinds() if KINDS[name].category in categories]
    for seed in range(first, first + count):
        turn = seed // 2
        yield seed, Asset(kind=kinds[turn % len(kinds)]) if seed % 2 else Asset(categories[turn % len(categories)])


def report(generator, layouts):
    faults, whole, shares, seconds, repairs = Counter(), [], [], [], Counter()
    plain = Generator()
    for layout in layouts:
        start = time.process_time()
        built = generator.dress(layout, check=False)
        seconds.append(time.process_time() - start)
        found, share = judge(built, plain.dress(layout, check=False))
        if found:
            print(layout.made_from["seed"], layout.kind, built.asset.root.mesh, found, flush=True)
        faults.update({fault.partition(":")[0] for fault in found})
        repairs.update({note.partition(":")[0] for note in built.asset.made_from.get("notes", ())})
        whole.append(not found)
        shares.append(share)
    print(f"whole {np.mean(whole):.3f} of {len(whole)}; faults {dict(faults)}")
    print(f"library body {np.mean(np.array(shares) > OWN):.3f}; notes {dict(repairs)}")
    print(f"dressing: median {1000 * np.median(seconds):.0f} ms, mean {1000 * np.mean(seconds):.0f} ms of CPU")


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("library", type=Path)
    parser.add_argument("--split", type=Path, help="from split.py: only one half of the library is used")
    parser.add_argument("--half", default="test")
    parser.add_argument("--count", type=int, default=96)
    parser.add_argument("--first", type=int, default=0)
    parser.add_argument("--model", type=Path)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        for name in json.loads(options.split.read_text())[options.half] if options.split else ():
            shutil.copytree(options.library / name, Path(scratch) / name)
        generator = Generator(options.model, scratch if options.split else options.library)
        wanted = requests(sorted(set(generator.library.category.tolist())), options.first, options.count)
        report(generator, (generator.layout(request, seed) for seed, request in wanted))


if __name__ == "__main__":
    main()
