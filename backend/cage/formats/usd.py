"""USD as text, with UsdPhysics. It is written directly because Blender's own `pxr` must not meet a second one."""

import json
import math
from collections.abc import Iterable

import numpy as np

from ..asset import layout as ids
from ..asset.bodies import Body
from ..asset.kinematics import perpendicular
from ..asset.layout import Array
from ..asset.mesh import Collider, Material, Mesh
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
    path, texture = f"{_ROOT}/Looks/{name}", material.texture
    surface = [
        'uniform token info:id = "UsdPreviewSurface"',
        f"color3f inputs:diffuseColor = {_tuple(material.colour[:3])}",
        f"color3f inputs:emissiveColor = {_tuple(material.emission)}",
        f"float inputs:opacity = {numbers(material.colour[3])}",
        f"float inputs:metallic = {numbers(material.metallic)}",
        f"float inputs:roughness = {numbers(material.roughness)}",
        "token outputs:surface",
    ]
    shaders = []
    if texture:
        surface.append(f"color3f inputs:diffuseColor.connect = <{path}/Image.outputs:rgb>")
        image = [
            'uniform token info:id = "UsdUVTexture"',
            f"asset inputs:file = @./{scene.folder}/{scene.texture_file(texture)}@",
            f"float2 inputs:st.connect = <{path}/UV.outputs:result>",
            f"float4 inputs:scale = {_tuple(material.colour)}",
            'token inputs:wrapS = "repeat"\ntoken inputs:wrapT = "repeat"\nfloat3 outputs:rgb',
        ]
        reader = [
            'uniform token info:id = "UsdPrimvarReader_float2"\nstring inputs:varname = "st"\nfloat2 outputs:result'
        ]
        shaders = [_prim("Shader", "Image", image), _prim("Shader", "UV", reader)]
    return _prim(
        "Material",
        name,
        [
            f"token outputs:surface.connect = <{path}/Surface.outputs:surface>",
            _prim("Shader", "Surface", surface),
            *shaders,
        ],
    )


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
        _mesh(i, mesh, body.position, looks[scene.materials.index(mesh.material)])
        for i, mesh in enumerate(body.shape.meshes)
    ]
    lines += [_collider(i, collider, body.position, contact) for i, collider in enumerate(body.shape.colliders)]
    if grasp := scene.grasp(body):
        lines.append(_prim("Xform", "grasp", _placed(*grasp)))
    return _prim("Xform", name, lines, ["PhysicsRigidBodyAPI", "PhysicsMassAPI"])


def _mesh(number: int, mesh: Mesh, origin: Array, look: str) -> str:
    points = mesh.vertices - origin
    lines = [
        f"float3[] extent = [{_tuple(points.min(0))}, {_tuple(points.max(0))}]",
        f"int[] faceVertexCounts = {[3] * len(mesh.faces)}",
        f"int[] faceVertexIndices = {mesh.faces.ravel().tolist()}",
        f"point3f[] points = [{rows('(%.7g,%.7g,%.7g),', points)[:-1]}]",
        f'normal3f[] normals = [{rows("(%.3f,%.3f,%.3f),", mesh.normals)[:-1]}] (interpolation = "vertex")',
        f'texCoord2f[] primvars:st = [{rows("(%.4f,%.4f),", mesh.uv)[:-1]}] (interpolation = "vertex")',
        'uniform token subdivisionScheme = "none"\nuniform bool doubleSided = 1',
        f"rel material:binding = <{_ROOT}/Looks/{look}>",
    ]
    return _prim("Mesh", f"visual_{number}", lines, ["MaterialBindingAPI"])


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
