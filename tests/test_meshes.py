from dataclasses import replace

import numpy as np
import pytest

import simulation
from cage import Asset, CageError, Generator, read_asset, save
from cage.asset.layout import to_layout
from cage.asset.mesh import Material, area_vectors, extent_of, triangles_of, welded
from cage.catalog.designs import designs_for
from cage.catalog.kinds import generated_categories
from cage.catalog.labels import LABELS
from cage.catalog.styles import STYLES
from cage.meshes import solids
from cage.meshes.retrieval import reshape
from cage.meshes.retrieval.library import Library
from requests_for_tests import EXAMPLES, graph


@pytest.mark.parametrize("category", generated_categories())
def test_builtin_assets_are_closed_light_and_never_clip(generator, category):
    for seed in range(4):
        built = generator.generate(Asset(category), seed)
        assert simulation.worst_penetration(built)[0] < 1e-3
        assert sum(len(triangles_of(shape.meshes)) for shape in built.shapes.values()) < 20_000
        for part in built.asset.parts:
            triangles = triangles_of(built.shapes[part.name].meshes)
            assert np.abs(area_vectors(triangles).sum(0)).max() < 1e-7  # no holes
            assert (area_vectors(triangles) * triangles[:, 0]).sum() > 0  # faces point outward
        outermost = built.shapes if category == "Faucet" else [built.asset.root.name]  # a tap's box holds all of it
        body = extent_of([mesh for name in outermost for mesh in built.shapes[name].meshes])
        wanted = to_layout(built.asset).box[0]  # doors that are flush and cover the whole front stand in for its front
        assert [*body[:, 0], *body[1, 1:]] == pytest.approx([*wanted[:, 0], *wanted[1, 1:]], abs=2e-3) and body[
            0, 1
        ] > wanted[0, 1] - 1e-5


def test_the_penetration_check_notices_a_drawer_that_goes_the_wrong_way(generator):
    built = generator.generate(graph("StorageFurniture", drawer=2))
    parts = [
        replace(p, joint=replace(p.joint, direction=(1, 0, 0))) if p.name == "drawer0" else p for p in built.asset.parts
    ]
    assert simulation.worst_penetration(replace(built, asset=replace(built.asset, parts=tuple(parts))))[0] > 5e-3


@pytest.mark.parametrize("style", STYLES)
def test_every_style_fits_and_names_its_slots(generator, style):
    built = generator.generate(
        replace(graph("StorageFurniture", door=2, drawer=1, wheel=4), style=style, materials={"front": "#336699"})
    )
    assert simulation.worst_penetration(built)[0] < 1e-3
    assert "front_336699" in {mesh.material.name for mesh in built.shapes["door0"].meshes}
    assert "no conditions" in built.asset.licence


@pytest.mark.parametrize("label", ["door", "drawer", "shelf", "knob", "handle", "wheel"])
def test_every_design_can_be_pinned_and_looks_different(generator, label):
    layout, seen = generator.layout(graph("StorageFurniture", door=1, drawer=1, shelf=1, knob=1, wheel=4), 1), set()
    part, designs = next(part for part in layout.parts if part.label == label), designs_for(LABELS[label])
    for design in designs:
        parts = tuple(replace(p, mesh=f"builtin:{design}") if p is part else p for p in layout.parts)
        seen.add(triangles_of(generator.dress(replace(layout, parts=parts)).shapes[part.name].meshes).tobytes())
    assert len(seen - {b""}) == len(designs)


def test_a_pinned_mesh_is_used_or_refused(generator):
    request = graph("StorageFurniture", door=1)

    def with_mesh(mesh):
        return generator.generate(
            replace(request, parts=(request.parts[0], replace(request.parts[1], mesh=mesh), request.parts[2]))
        )

    assert "glass" in {mesh.material.slot for mesh in with_mesh("builtin:glazed").shapes["door0"].meshes}
    with pytest.raises(CageError, match=r"part 'door0'.*needs its library"):
        with_mesh("library:StorageFurniture/1#door")


def test_resizing_keeps_a_frames_width():
    frame = solids.bevelled(
        np.array([[[0, 0, 0], [0.05, 0.02, 1.0]], [[0.45, 0, 0], [0.5, 0.02, 1.0]]]), np.zeros(2), Material("m")
    )
    (wide,) = reshape.resized([frame], np.array([[0, 0, 0], [1.2, 0.02, 0.4]]), (0.09, 0, 0.09))
    assert np.unique(wide.vertices[:, 0].round(6)).tolist() == [0, 0.05, 1.15, 1.2]


def test_cutting_removes_just_the_hole():
    cube = solids.bevelled(np.array([[[0.0, 0, 0], [1, 1, 1]]]), np.zeros(1), Material("m"))
    cut = reshape.cut_away(cube, np.array([[[0.25, -1, 0.25], [0.75, 0.5, 0.75]]]))
    assert np.linalg.norm(area_vectors(cut.triangles), axis=1).sum() == pytest.approx(5.75, abs=1e-3)
    assert len(welded(cut.vertices)[0]) > 8


def test_real_parts_are_retrieved_textured_credited_and_clear(real_library):
    generator = Generator(library=real_library)
    made = [generator.generate(read_asset(EXAMPLES / "cabinet.json"), seed) for seed in range(4)]
    for built in made:
        assert all(
            part.mesh.startswith("library:StorageFurniture/")
            for part in built.asset.parts
            if part.label in ("door", "drawer")
        )
        assert "non-commercial" in built.asset.licence and simulation.worst_penetration(built)[0] < 1e-3
        assert built.asset.root.mesh.startswith("library:") or "fitted" in built.asset.made_from["notes"][0]
    assert any(built.asset.root.mesh == "library:StorageFurniture/45194#base" for built in made)
    assert any(mesh.material.texture for built in made for mesh in built.shapes["door_1"].meshes)
    assert generator.dress(made[0].asset).asset.parts == made[0].asset.parts


def test_generated_assets_make_a_library_that_ranks_by_graph_and_aid(generator, tmp_path):
    made = {
        f"{name}/{seed}": generator.generate(graph("StorageFurniture", **{name: 2}), seed)
        for name in ("door", "drawer")
        for seed in range(3)
    }
    for name, built in made.items():
        save(built, tmp_path / name)
    for _ in ("indexing", "from the index"):
        donors = Library(tmp_path).donors(to_layout(made["drawer/1"].asset))
        assert donors[0] == "drawer/1" and {name.split("/")[0] for name in donors} == {"drawer"}
    (tmp_path / ".index.json").write_text('{"format 1": {"door/0": 5}}')
    assert Library(tmp_path).donors(to_layout(made["door/0"].asset))[0] == "door/0"


def test_the_lining_never_shows_on_the_outside(generator):
    for seed in range(4):
        built = generator.generate(graph("WashingMachine", door=1, drawer=1), seed)
        front = built.asset.root.box.min[1] + 0.0011
        lining = triangles_of(mesh for mesh in built.shapes["body"].meshes if mesh.material.slot == "interior")
        assert len(lining) and (lining[..., 1].max(1) > front).all()


def test_a_body_is_not_retrieved_from_another_category(real_library):
    generator = Generator(library=real_library)
    for seed in range(4):
        assert generator.generate(graph("WashingMachine", door=1), seed).asset.root.mesh == "builtin:fitted"
