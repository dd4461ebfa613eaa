"""MuJoCo's MJCF, in its default degrees. A screw is a slide and a hinge joined by an equality."""

import io
import math
from functools import lru_cache
from xml.etree.ElementTree import Element, SubElement, indent, tostring

import numpy as np

from ..asset import layout as ids
from ..asset.bodies import Body
from ..asset.pixels import PNG
from .obj_text import display_colour
from .scene import Names, Scene, cylinder, numbers, quaternion


def write(scene: Scene) -> bytes:
    names = scene.names(r"[/]", ("world",))
    model = Element("mujoco", model=scene.asset.category or "asset")
    SubElement(model, "compiler", angle="degree", autolimits="true")
    # Without the no-slip solver, joint friction only slows a loaded flap down, and it creeps open.
    SubElement(model, "option", integrator="implicitfast", noslip_iterations="3")
    # With the default soft contacts, a small thing that is dropped sinks through a drawer's thin bottom.
    defaults = SubElement(model, "default")
    SubElement(
        SubElement(defaults, "default", {"class": "cage_visual"}),
        "geom",
        type="mesh",
        contype="0",
        conaffinity="0",
        group="2",
    )
    SubElement(
        SubElement(defaults, "default", {"class": "cage_collision"}),
        "geom",
        group="3",
        friction=numbers(scene.surface_friction),
        solref="0.004 1",
        solmix="100",
    )
    assets, world = SubElement(model, "asset"), SubElement(model, "worldbody")
    contact, equality, custom = (SubElement(model, tag) for tag in ("contact", "equality", "custom"))
    looks = _materials(assets, scene, names)
    elements: dict[int, Element] = {}
    for body in scene.bodies:
        name, inertia = names.parts[body.index], scene.inertias[body.index]
        element = elements[body.index] = SubElement(
            elements[body.parent.index] if body.parent else world, "body", name=name, pos=numbers(body.offset)
        )
        full = inertia.tensor[[0, 1, 2, 0, 0, 1], [0, 1, 2, 1, 2, 2]]
        SubElement(
            element,
            "inertial",
            pos=numbers(inertia.centre - body.position),
            mass=numbers(inertia.mass),
            fullinertia=numbers(full),
        )
        if body.parent:
            _joints(element, equality, scene, body, names)
            SubElement(contact, "exclude", body1=names.parts[body.parent.index], body2=name)
        elif scene.physics.base == "free":
            SubElement(element, "freejoint", name=name)
        for number, mesh in enumerate(body.shape.meshes):
            key = f"part{body.index}_{number}"
            SubElement(assets, "mesh", name=key, file=scene.obj_file(body, number), inertia="shell")
            SubElement(
                element,
                "geom",
                {"class": "cage_visual"},
                mesh=key,
                material=looks[scene.materials.index(mesh.material)],
            )
        _colliders(element, body)
        if grasp := scene.grasp(body):
            SubElement(
                element,
                "site",
                name=names.fresh(f"{name}_grasp"),
                pos=numbers(grasp[0]),
                quat=numbers(quaternion(grasp[1])),
                group="4",
            )
        SubElement(custom, "text", name=f"name:{name}", data=body.part.name)
        SubElement(custom, "text", name=f"label:{name}", data=body.part.label or "other")
    indent(model)
    return tostring(model, "utf-8")


@lru_cache(16)
def _png(data: bytes) -> bytes:
    """MuJoCo reads no JPEG."""
    from PIL import Image

    stream = io.BytesIO()
    Image.open(io.BytesIO(data)).convert("RGB").save(stream, "PNG", compress_level=1)
    return stream.getvalue()


def _materials(assets: Element, scene: Scene, names: Names) -> list[str]:
    looks = [names.fresh(material.name) for material in scene.materials]
    for look, material in zip(looks, scene.materials, strict=True):
        entry = SubElement(assets, "material", name=look, rgba=numbers(np.array(display_colour(material))))
        entry.attrib |= {"metallic": numbers(material.metallic), "roughness": numbers(material.roughness)}
        if data := material.texture:
            file = scene.texture_file(data if data.startswith(PNG) else _png(data))
            SubElement(assets, "texture", name=look, type="2d", file=f"{scene.folder}/{file}")
            entry.set("texture", look)
    return looks


def _joints(element: Element, equality: Element, scene: Scene, body: Body, names: Names) -> None:
    name, given = names.parts[body.index], body.part.joint

    def add(joint_name: str, kind: str, limits: tuple[float, float] | None) -> None:
        drive = scene.drive(body, kind == "hinge")
        joint = SubElement(element, "joint", name=joint_name, type=kind, axis=numbers(body.direction))
        joint.attrib |= {"damping": numbers(drive.damping), "frictionloss": numbers(drive.friction)}
        joint.set("actuatorfrcrange", numbers(-drive.effort, drive.effort))
        if limits:
            joint.set("range", numbers(limits[0], max(limits[1], limits[0] + 1e-6)))

    def couple(follower: str, leader: str, ratio: float) -> None:
        SubElement(
            equality, "joint", joint1=follower, joint2=leader, polycoef=numbers(0, ratio, 0, 0, 0), solref="0.005 1"
        )

    if body.joint != ids.FIXED:
        add(
            name,
            "slide" if ids.slides(np.array(body.joint)) else "hinge",
            None if body.joint == ids.CONTINUOUS else given.range,
        )
    if body.joint == ids.SCREW and given.pitch:
        turn = names.fresh(f"{name}_turn")
        add(turn, "hinge", None)
        couple(name, turn, given.pitch / math.tau)
    if given.follows:
        leader, ratio = scene.coupling(body)
        couple(name, names.parts[leader], ratio)


def _colliders(element: Element, body: Body) -> None:
    for collider in body.shape.colliders:
        low, high = collider.box
        geom = SubElement(element, "geom", {"class": "cage_collision"}, pos=numbers((low + high) / 2 - body.position))
        if collider.axis is None:
            geom.attrib |= {"type": "box", "size": numbers((high - low) / 2)}
        else:
            radius, length, rotation = cylinder(collider)
            geom.attrib |= {"type": "cylinder", "size": numbers(radius, length / 2), "zaxis": numbers(rotation[:, 2])}
