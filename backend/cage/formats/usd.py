"""USD as text, with UsdPhysics. It is written directly because Blender's own `pxr` must not meet a second one."""

import json
import math
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from ..asset import layout as ids
from ..asset.bodies import Body
from ..asset.kinematics import perpendicular
from ..asset.layout import Array
from ..asset.mesh import COLOUR_MAP, EMISSION_MAP, GLASS_IOR, NORMAL_MAP, ROUGHNESS_MAP, Collider, Material, Mesh
from .obj_text import rows
from .scene import Names, Scene, cylinder, numbers, quaternion

_ROOT = "/Asset"
_HEADER = """#usda 1.0
(
    defaultPrim = "Asset"
    metersPerUnit = 1
    kilogramsPerUnit = 1
    upAxis = "Z"
)

"""


def _tuple(values: Array | Iterable[float]) -> str:
    return f"({numbers(*values).replace(' ', ', ')})"


def _string(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)


def _prim(kind: str, name: str, lines: Iterable[str], schemas: Iterable[str] = ()) -> str:
    applied = f" (prepend apiSchemas = {json.dumps(list(schemas))})" if schemas else ""
    inside = "\n".join(lines).replace("\n", "\n    ")
    return f'def {kind} "{name}"{applied}\n{{\n    {inside}\n}}'


def _placed(position: Array, rotation: Array | None = None, scale: Array | None = None) -> list[str]:
    operations = {"translate": ("double3", position)}
    operations |= {} if rotation is None else {"orient": ("quatf", quaternion(rotation))}
    operations |= {} if scale is None else {"scale": ("float3", scale)}
    lines = [f"{kind} xformOp:{name} = {_tuple(values)}" for name, (kind, values) in operations.items()]
    return [*lines, f"uniform token[] xformOpOrder = {json.dumps([f'xformOp:{name}' for name in operations])}"]


def write(scene: Scene) -> bytes:
    """Bodies lie side by side under the root, as UsdPhysics advises; the joints carry the tree."""
    names = scene.names(r"[^A-Za-z0-9_]|^(?=\d)", ("Looks", "Joints"))
    looks, contact = [names.fresh(material.name) for material in scene.materials], names.fresh("contact")
    friction = [f"float physics:{kind}Friction = {numbers(scene.surface_friction)}" for kind in ("static", "dynamic")]
    materials = [_material(scene, look, material) for look, material in zip(looks, scene.materials, strict=True)]
    prims = [_prim("Scope", "Looks", [*materials, _prim("Material", contact, friction, ["PhysicsMaterialAPI"])])]
    joints = []
    for body in scene.bodies:
        prims.append(_body(scene, body, names.parts[body.index], looks, contact))
        if body.parent:
            joints += _joints(scene, body, names, prims)
        elif scene.physics.base != "free":
            joints.append(
                _prim(
                    "PhysicsFixedJoint",
                    names.parts[body.index],
                    [f"rel physics:body1 = <{_ROOT}/{names.parts[body.index]}>"],
                )
            )
    return (
        _HEADER
        + _prim("Xform", "Asset", [*prims, _prim("Scope", "Joints", joints)], ["PhysicsArticulationRootAPI"])
        + "\n"
    ).encode()


def _material(scene: Scene, name: str, material: Material) -> str:
    """UsdPreviewSurface has no transmission: its glass is a low opacity, which leaves the reflections whole."""
    path, shaders = f"{_ROOT}/Looks/{name}", []
    surface = [
        'uniform token info:id = "UsdPreviewSurface"',
        f"color3f inputs:diffuseColor = {_tuple(material.colour[:3])}",
        f"color3f inputs:emissiveColor = {_tuple(material.emission)}",
        f"float inputs:opacity = {numbers(material.colour[3])}",
        f"float inputs:metallic = {numbers(material.metallic)}",
        f"float inputs:roughness = {numbers(material.roughness)}",
        *[f"float inputs:ior = {GLASS_IOR}"] * material.glass,
        *["float inputs:opacityThreshold = 0.5"] * material.cutout,
        "token outputs:surface",
    ]
    for kind, data in material.maps:
        if texture := _textures(material).get(kind):
            surface += [f"{fed}.connect = <{path}/{texture.name}.outputs:{out}>" for fed, out in texture.feeds.items()]
            shaders.append(_image(texture, f"./{scene.folder}/{scene.texture_file(data)}", path))
    reader = 'uniform token info:id = "UsdPrimvarReader_float2"\nstring inputs:varname = "st"\nfloat2 outputs:result'
    shaders += [_prim("Shader", "UV", [reader])] if shaders else []
    output = f"token outputs:surface.connect = <{path}/Surface.outputs:surface>"
    return _prim("Material", name, [output, _prim("Shader", "Surface", surface), *shaders])


class _Texture(NamedTuple):
    name: str
    feeds: dict[str, str]  # the surface's inputs, each with its channels
    scale: tuple[float, ...]
    space: str = "raw"
    bias: tuple[float, ...] = (0, 0, 0, 0)


def _textures(material: Material) -> dict[str, _Texture]:
    colour = {"color3f inputs:diffuseColor": "rgb"} | ({"float inputs:opacity": "a"} if material.cutout else {})
    finish = {"float inputs:roughness": "g"} | ({"float inputs:metallic": "b"} if material.metallic else {})
    return {
        COLOUR_MAP: _Texture("Image", colour, material.colour, "sRGB"),
        ROUGHNESS_MAP: _Texture("Roughness", finish, (1, material.roughness, material.metallic, 1)),
        NORMAL_MAP: _Texture("Normal", {"normal3f inputs:normal": "rgb"}, (2, 2, 2, 1), bias=(-1, -1, -1, 0)),
        EMISSION_MAP: _Texture("Emission", {"color3f inputs:emissiveColor": "rgb"}, (*material.emission, 1), "sRGB"),
    }


def _image(texture: _Texture, file: str, material: str) -> str:
    lines = [
        'uniform token info:id = "UsdUVTexture"',
        f"asset inputs:file = @{file}@",
        f"float2 inputs:st.connect = <{material}/UV.outputs:result>",
        f"float4 inputs:scale = {_tuple(texture.scale)}\nfloat4 inputs:bias = {_tuple(texture.bias)}",
        f'token inputs:sourceColorSpace = "{texture.space}"',
        'token inputs:wrapS = "repeat"\ntoken inputs:wrapT = "repeat"',
        *(f"{'float3' if out == 'rgb' else 'float'} outputs:{out}" for out in texture.feeds.values()),
    ]
    return _prim("Shader", texture.name, lines)


def _mass(mass: float, centre: Array, tensor: Array) -> list[str]:
    moments, axes = np.linalg.eigh(tensor)
    return [
        f"float physics:mass = {numbers(mass)}",
        f"point3f physics:centerOfMass = {_tuple(centre)}",
        f"float3 physics:diagonalInertia = {_tuple(moments)}",
        f"quatf physics:principalAxes = {_tuple(quaternion(axes * np.sign(np.linalg.det(axes))))}",
    ]


def _body(scene: Scene, body: Body, name: str, looks: list[str], contact: str) -> str:
    inertia = scene.inertias[body.index]
    lines = [
        f"custom string cage:name = {_string(body.part.name)}",
        f"custom string cage:label = {_string(body.part.label or '')}",
    ]
    lines += _placed(body.position) + _mass(inertia.mass, inertia.centre - body.position, inertia.tensor)
    lines += [
        _mesh(i, mesh, lightmap, body.position, looks[scene.materials.index(mesh.material)])
        for i, (mesh, lightmap) in enumerate(scene.visuals(body))
    ]
    lines += [_collider(i, collider, body.position, contact) for i, collider in enumerate(body.shape.colliders)]
    if grasp := scene.grasp(body):
        lines.append(_prim("Xform", "grasp", _placed(*grasp)))
    return _prim("Xform", name, lines, ["PhysicsRigidBodyAPI", "PhysicsMassAPI"])


def _mesh(number: int, mesh: Mesh, lightmap: Array | None, origin: Array, look: str) -> str:
    points = mesh.vertices - origin
    lines = [
        f"float3[] extent = [{_tuple(points.min(0))}, {_tuple(points.max(0))}]",
        f"int[] faceVertexCounts = {[3] * len(mesh.faces)}",
        f"int[] faceVertexIndices = {mesh.faces.ravel().tolist()}",
        f"point3f[] points = [{rows('(%.7g,%.7g,%.7g),', points)[:-1]}]",
        f'normal3f[] normals = [{rows("(%.3f,%.3f,%.3f),", mesh.normals)[:-1]}] (interpolation = "vertex")',
        _uv_map("st", mesh.uv),
        *([] if lightmap is None else [_uv_map("st1", lightmap)]),
        'uniform token subdivisionScheme = "none"\nuniform bool doubleSided = 1',
        f"rel material:binding = <{_ROOT}/Looks/{look}>",
    ]
    return _prim("Mesh", f"visual_{number}", lines, ["MaterialBindingAPI"])


def _uv_map(name: str, uv: Array) -> str:
    return f'texCoord2f[] primvars:{name} = [{rows("(%.5f,%.5f),", uv)[:-1]}] (interpolation = "vertex")'


def _collider(number: int, collider: Collider, origin: Array, contact: str) -> str:
    centre, size = collider.box.mean(0) - origin, collider.box[1] - collider.box[0]
    if collider.axis is None:
        kind, half, lines = "Cube", np.full(3, 0.5), ["double size = 1", *_placed(centre, scale=size)]
    else:
        (radius, length, _), kind, half = cylinder(collider), "Cylinder", size / 2
        lines = [f"double radius = {numbers(radius)}", f"double height = {numbers(length)}", *_placed(centre)]
        lines.append(f'uniform token axis = "{"XYZ"[collider.axis]}"')
    lines += [f"float3[] extent = [{_tuple(-half)}, {_tuple(half)}]", 'uniform token purpose = "guide"']
    lines.append(f"rel material:binding:physics = <{_ROOT}/Looks/{contact}>")
    return _prim(kind, f"collider_{number}", lines, ["PhysicsCollisionAPI", "MaterialBindingAPI"])


def _joints(scene: Scene, body: Body, names: Names, prims: list[str]) -> list[str]:
    """Both joint frames are turned so that their Z is the axis. A screw adds its carrier body to `prims`."""
    assert body.parent
    name, parent, given = names.parts[body.index], names.parts[body.parent.index], body.part.joint
    frame = _tuple(quaternion(np.eye(3) if body.joint == ids.FIXED else perpendicular(body.direction)))

    leader, ratio = scene.coupling(body, radians=False)

    def joint(kind: str, own: str, above: str, below: str, offset: Array, limited: bool, gear: float = 1.0) -> str:
        lines = [f"rel physics:body0 = <{_ROOT}/{above}>", f"rel physics:body1 = <{_ROOT}/{below}>"]
        lines += [f"point3f physics:localPos0 = {_tuple(offset)}", "point3f physics:localPos1 = (0, 0, 0)"]
        lines += [f"quatf physics:localRot{side} = {frame}" for side in (0, 1)]
        if kind == "Fixed":
            return _prim("PhysicsFixedJoint", own, lines)
        drive, mode = scene.drive(body, kind == "Revolute"), "angular" if kind == "Revolute" else "linear"
        damping = math.radians(drive.damping) if mode == "angular" else drive.damping  # for each degree a second
        lines += [
            f"float physics:{end}Limit = {numbers(v)}"
            for end, v in zip(("lower", "upper"), given.range or (), strict=False)
            if limited
        ]
        lines += [
            'uniform token physics:axis = "Z"',
            f"float drive:{mode}:physics:damping = {numbers(damping)}",
            f"float drive:{mode}:physics:maxForce = {numbers(drive.effort)}",
            f"float physxJointAxis:{mode}:staticFrictionEffort = {numbers(drive.friction)}",
            f"float physxJointAxis:{mode}:dynamicFrictionEffort = {numbers(drive.friction)}",
        ]
        if mimic := own != names.parts[leader]:
            lines.append(f"rel physxMimicJoint:rotZ:referenceJoint = <{_ROOT}/Joints/{names.parts[leader]}>")
            lines.append(f"float physxMimicJoint:rotZ:gearing = {numbers(-ratio * gear)}")
        schemas = [
            f"PhysicsDriveAPI:{mode}",
            f"PhysxJointAxisAPI:{mode}",
            *(["PhysxMimicJointAPI:rotZ"] if mimic else []),
        ]
        return _prim(f"Physics{kind}Joint", own, lines, schemas)

    if body.joint != ids.SCREW or not given.pitch:
        kind = {ids.FIXED: "Fixed", ids.PRISMATIC: "Prismatic"}.get(body.joint, "Revolute")
        return [joint(kind, name, parent, name, body.offset, body.joint != ids.CONTINUOUS)]
    carrier, inertia = names.fresh(f"{name}_carrier"), scene.inertias[body.index]
    mass = _mass(inertia.mass / 100, np.zeros(3), inertia.tensor / 100)
    prims.append(_prim("Xform", carrier, _placed(body.position) + mass, ["PhysicsRigidBodyAPI", "PhysicsMassAPI"]))
    return [
        joint("Prismatic", name, parent, carrier, body.offset, True),
        joint("Revolute", names.fresh(f"{name}_turn"), carrier, name, np.zeros(3), False, 360 / given.pitch),
    ]
