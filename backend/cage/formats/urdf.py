"""URDF. A screw is a slide, a small link and a turn that mimics the slide."""

import math
from xml.etree.ElementTree import Element, SubElement, indent, tostring

import numpy as np

from ..asset import layout as ids
from ..asset.bodies import Body
from ..asset.layout import Array
from .obj_text import display_colour
from .scene import Names, Scene, cylinder, numbers

_NAMESPACE = "urn:cage:asset"


def write(scene: Scene) -> bytes:
    names = scene.names(r"[^A-Za-z0-9_.-]", ("world",))
    robot = Element("robot", {"name": scene.asset.category or "asset", "xmlns:cage": _NAMESPACE})
    SubElement(
        SubElement(robot, "mujoco"),
        "compiler",
        discardvisual="false",
        fusestatic="false",
        strippath="false",
        inertiafromgeom="false",
    )
    looks = [names.fresh(material.name) for material in scene.materials]
    for look, material in zip(looks, scene.materials, strict=True):
        SubElement(SubElement(robot, "material", name=look), "color", rgba=numbers(np.array(display_colour(material))))
    if scene.physics.base == "fixed":
        SubElement(robot, "link", name="world")
        _joint(robot, names.fresh("anchor"), "fixed", "world", names.parts[scene.layout.root], np.zeros(3))
    for body in scene.bodies:
        name = names.parts[body.index]
        _link(robot, scene, body, name, looks)
        if body.parent:
            _attach(robot, scene, body, names)
        if grasp := scene.grasp(body):
            frame = names.fresh(f"{name}_grasp")
            _inertial(SubElement(robot, "link", name=frame), 1e-6, np.zeros(3), 1e-12 * np.eye(3))
            _joint(robot, frame, "fixed", name, frame, *grasp)
    indent(robot)
    return tostring(robot, "utf-8", xml_declaration=True)


def _origin(parent: Element, position: Array, rotation: Array | None = None) -> None:
    angles = [0.0, 0.0, 0.0]
    if rotation is not None:
        upright = abs(rotation[2, 0]) > 1 - 1e-9
        angles = [
            math.atan2(-rotation[1, 2], rotation[1, 1]) if upright else math.atan2(rotation[2, 1], rotation[2, 2]),
            math.asin(min(max(-rotation[2, 0], -1), 1)),
            0.0 if upright else math.atan2(rotation[1, 0], rotation[0, 0]),
        ]
    SubElement(parent, "origin", xyz=numbers(position), rpy=numbers(*angles))


def _inertial(link: Element, mass: float, centre: Array, tensor: Array) -> None:
    inertial = SubElement(link, "inertial")
    _origin(inertial, centre)
    SubElement(inertial, "mass", value=numbers(mass))
    SubElement(
        inertial, "inertia", {f"i{'xyz'[a]}{'xyz'[b]}": numbers(tensor[a, b]) for a in range(3) for b in range(a, 3)}
    )


def _link(robot: Element, scene: Scene, body: Body, name: str, looks: list[str]) -> None:
    link, inertia = SubElement(robot, "link", name=name), scene.inertias[body.index]
    SubElement(link, "cage:part", name=body.part.name, label=body.part.label or "")
    SubElement(SubElement(link, "contact"), "lateral_friction", value=numbers(scene.surface_friction))
    _inertial(link, inertia.mass, inertia.centre - body.position, inertia.tensor)
    for number, mesh in enumerate(body.shape.meshes):
        visual = SubElement(link, "visual")
        SubElement(SubElement(visual, "geometry"), "mesh", filename=scene.obj_file(body, number))
        SubElement(visual, "material", name=looks[scene.materials.index(mesh.material)])
    for collider in body.shape.colliders:
        collision, (low, high) = SubElement(link, "collision"), collider.box
        if collider.axis is None:
            _origin(collision, (low + high) / 2 - body.position)
            SubElement(SubElement(collision, "geometry"), "box", size=numbers(high - low))
        else:
            radius, length, rotation = cylinder(collider)
            _origin(collision, (low + high) / 2 - body.position, rotation)
            SubElement(SubElement(collision, "geometry"), "cylinder", radius=numbers(radius), length=numbers(length))


def _joint(
    robot: Element, name: str, kind: str, parent: str, child: str, position: Array, rotation: Array | None = None
) -> Element:
    joint = SubElement(robot, "joint", name=name, type=kind)
    _origin(joint, position, rotation)
    SubElement(joint, "parent", link=parent)
    SubElement(joint, "child", link=child)
    return joint


def _attach(robot: Element, scene: Scene, body: Body, names: Names) -> None:
    assert body.parent
    name, parent, given = names.parts[body.index], names.parts[body.parent.index], body.part.joint
    leader, ratio = scene.coupling(body)

    def moving(joint_name: str, kind: str, above: str, below: str, position: Array, gear: float = 1.0) -> None:
        joint, drive = _joint(robot, joint_name, kind, above, below, position), scene.drive(body, kind != "prismatic")
        limits = zip(("lower", "upper"), given.range or (), strict=False) if kind != "continuous" else ()
        bounds = {key: numbers(math.radians(value) if kind == "revolute" else value) for key, value in limits}
        SubElement(joint, "axis", xyz=numbers(body.direction))
        SubElement(joint, "limit", bounds, effort=numbers(drive.effort), velocity=numbers(drive.velocity))
        SubElement(joint, "dynamics", damping=numbers(drive.damping), friction=numbers(drive.friction))
        if joint_name != names.parts[leader]:
            SubElement(joint, "mimic", joint=names.parts[leader], multiplier=numbers(ratio * gear), offset="0")

    if body.joint == ids.FIXED:
        _joint(robot, name, "fixed", parent, name, body.offset)
    elif body.joint == ids.SCREW and given.pitch:
        carrier, inertia = names.fresh(f"{name}_carrier"), scene.inertias[body.index]
        _inertial(SubElement(robot, "link", name=carrier), inertia.mass / 100, np.zeros(3), inertia.tensor / 100)
        moving(name, "prismatic", parent, carrier, body.offset)
        moving(names.fresh(f"{name}_turn"), "continuous", carrier, name, np.zeros(3), math.tau / given.pitch)
    else:
        moving(name, str(given.type), parent, name, body.offset)
