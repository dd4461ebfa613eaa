from dataclasses import replace

import pytest

import simulation
from cage import CageError, from_json
from cage.asset.mesh import triangles_of
from cage.asset.types import DETAILS

CABINET = {"kind": "cabinet", "fronts": "drawer drawer / door:left door:right", "size": [0.9, 0.45, 0.9]}


def count(built):
    return sum(len(triangles_of(shape.meshes)) for shape in built.shapes.values())


def colliders(built):
    return [(c.box.tolist(), c.density, c.axis) for shape in built.shapes.values() for c in shape.colliders]


def test_detail_changes_the_triangles_and_nothing_else(generator):
    layout = generator.layout(from_json(CABINET | {"style": "classic", "detail": "Low"}))
    assert layout.detail == "low"
    low, medium, high = (generator.dress(replace(layout, detail=detail)) for detail in DETAILS)
    assert count(low) < 1500
    assert count(low) < count(medium) == count(generator.dress(replace(layout, detail=None))) < count(high)
    assert colliders(low) == colliders(medium) == colliders(high)
    assert max(simulation.worst_penetration(built)[0] for built in (low, high)) < 1e-3


def test_an_unknown_detail_is_refused():
    with pytest.raises(CageError, match="detail"):
        from_json(CABINET | {"detail": "ultra"})
