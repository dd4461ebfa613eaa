import json
from dataclasses import replace
from xml.etree import ElementTree

import mujoco
import numpy as np
import pytest
from pxr import Usd, UsdValidation

import simulation
from cage import Asset, Part, Physics, read_built, save
from cage.asset.mesh import Built, Collider, Shape, extent_of
from cage.formats.scene import Scene
from cage.formats.table import FORMATS
from requests_for_tests import ALL_JOINTS, graph


@pytest.fixture
def saved(generator, tmp_path):
    def make(request, seed=0):
        built = generator.generate(request, seed)
        save(built, tmp_path / "first place", FORMATS)
        return built, (tmp_path / "first place").rename(tmp_path / "moved")  # so that only relative paths work

    return make


@pytest.mark.parametrize(
    "request_",
    [
        ALL_JOINTS,
        graph("Table", drawer=2, wheel=4),
        graph("Dishwasher", door=1, shelf=2),
        graph("StorageFurniture", door=2, drawer=2),
    ],
)
def test_simulators_load_it_with_our_poses_and_it_behaves(saved, request_):
    built, folder = saved(request_)
    assert max(simulation.pose_errors(built, folder).values()) < 1e-5
    assert simulation.drift_under_gravity(folder) < 2e-3
    assert simulation.stuck_joints(built, folder) == []
    assert simulation.cube_stays_in_drawer(built, folder) is not False


def test_limits_are_in_each_formats_units_and_a_screw_is_coupled(saved):
    _, folder = saved(ALL_JOINTS)
    for name in ("asset.xml", "asset.urdf"):
        assert mujoco.MjModel.from_xml_path(str(folder / name)).joint("door").range == pytest.approx(
            np.radians([-100, 0])
        )
    stage = Usd.Stage.Open(str(folder / "asset.usda"))
    assert stage.GetPrimAtPath("/Asset/Joints/door").GetAttribute("physics:lowerLimit").Get() == -100
    assert float(ElementTree.parse(folder / "asset.urdf").find("joint/mimic").get("multiplier")) == pytest.approx(
        2 * np.pi / 0.008
    )
    model = mujoco.MjModel.from_xml_path(str(folder / "asset.xml"))
    data = mujoco.MjData(model)
    data.joint("bolt_turn").qfrc_applied = 0.02
    while data.joint("bolt_turn").qpos[0] < 3 and data.time < 3:
        mujoco.mj_step(model, data)
    assert data.joint("bolt").qpos[0] == pytest.approx(data.joint("bolt_turn").qpos[0] / (2 * np.pi) * 0.008, abs=3e-4)
    assert data.joint("bolt").qpos[0] > 0.002


def test_openusd_finds_no_fault(saved):
    _, folder = saved(replace(ALL_JOINTS, materials={"body": "oak"}))
    validators = UsdValidation.ValidationRegistry().GetOrLoadAllValidators()
    errors = UsdValidation.ValidationContext(validators).Validate(Usd.Stage.Open(str(folder / "asset.usda")))
    assert [
        error.GetMessage() for error in errors if "shaderId" not in error.GetMessage()
    ] == []  # this build has no shader registry


def test_awkward_names_stay_text(saved):
    names = ["world", "Door.L", "Door_L", 'tür "2" <a&b>', "../x/y\\z", "1 引き出し {a}", "Looks"]
    request = Asset("StorageFurniture", parts=(Part(names[0]), *(Part(name, names[0], "drawer") for name in names[1:])))
    _, folder = saved(request)
    for file in ("asset.urdf", "asset.xml"):
        assert mujoco.MjModel.from_xml_path(str(folder / file)).njnt == 6
    assert [part.get("name") for part in ElementTree.parse(folder / "asset.urdf").iter("{urn:cage:asset}part")] == names
    assert [text.get("data") for text in ElementTree.parse(folder / "asset.xml").iter("text")][::2] == names
    stage = Usd.Stage.Open(str(folder / "asset.usda"))
    kept = {
        prim.GetName(): prim.GetAttribute("cage:name").Get()
        for prim in stage.Traverse()
        if prim.HasAttribute("cage:name")
    }
    assert list(kept.values()) == names and kept["Door_L"] == "Door_L"
    assert all(shape.meshes for shape in read_built(folder).shapes.values())


def test_the_glb_is_closed_y_up_named_and_animated(saved):
    built, folder = saved(ALL_JOINTS)
    for name, shape in read_built(folder).shapes.items():
        assert extent_of(shape.meshes) == pytest.approx(extent_of(built.shapes[name].meshes), abs=1e-6)
    data = (folder / "asset.glb").read_bytes()
    document = json.loads(data[20 : 20 + int.from_bytes(data[12:16], "little")])
    moved = {
        (document["nodes"][c["target"]["node"]]["name"], c["target"]["path"])
        for c in document["animations"][0]["channels"]
    }
    assert moved == {
        ("door", "rotation"),
        ("dial", "rotation"),
        ("bolt", "rotation"),
        ("bolt", "translation"),
        ("tray", "translation"),
    }


def test_a_free_base_rests_on_the_floor(saved):
    _, folder = saved(replace(graph("StorageFurniture", drawer=2), physics=Physics("free")))
    spec = mujoco.MjSpec.from_file(str(folder / "asset.xml"))
    spec.worldbody.add_geom(type=mujoco.mjtGeom.mjGEOM_PLANE, size=[2, 2, 1])
    model = spec.compile()
    data = mujoco.MjData(model)
    mujoco.mj_step(model, data, 500)
    assert model.nq == 9 and np.abs(data.qpos[:3]).max() < 3e-3 and 8 < model.body_mass.sum() < 120


def test_a_finger_fits_behind_a_bar_handle_at_its_grasp_frame(saved):
    request = graph("StorageFurniture", drawer=1)
    built, folder = saved(replace(request, style="steel"), 1)
    model = mujoco.MjModel.from_xml_path(str(folder / "asset.xml"))
    data = mujoco.MjData(model)
    mujoco.mj_forward(model, data)
    site, pull = data.site("drawer0_pull_grasp"), built.asset.part("drawer0_pull").box
    assert (
        site.xmat.reshape(3, 3)[:, 2] == pytest.approx([0, 1, 0])
        and (pull.min <= site.xpos).all()
        and (site.xpos <= pull.max).all()
    )
    behind = np.array([site.xpos[0] + 0.011, pull.max[1] - 0.006, site.xpos[2]])
    assert not any(
        (c.box[0] < behind).all() and (behind < c.box[1]).all() for c in built.shapes["drawer0_pull"].colliders
    )


def test_mass_and_inertia_of_a_known_solid(generator):
    asset = replace(generator.layout(Asset(parts=(Part("body"),))), physics=Physics(mass=2.0))
    halves = [Collider(np.array([[x, 0, 0], [x + 1, 1, 3.0]]), 100) for x in (0, 1)]
    inertia = Scene(Built(asset, {"body": Shape((), tuple(halves))}), "").inertias[0]
    assert inertia.mass == pytest.approx(1200) and inertia.centre == pytest.approx([1, 0.5, 1.5])
    assert inertia.tensor == pytest.approx(np.diag([1000, 1300, 500]))
