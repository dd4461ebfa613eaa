"""The node trees of our materials, laid out as Blender's exporters read them, and reading any tree back."""

from contextlib import ExitStack
from pathlib import Path
from typing import Any

import bpy

from cage.asset.mesh import COLOUR_MAP, EMISSION_MAP, GLASS_IOR, NORMAL_MAP, ROUGHNESS_MAP, Material
from cage.asset.pixels import JPEG, PNG

_ROWS = {COLOUR_MAP: 300, ROUGHNESS_MAP: 0, NORMAL_MAP: -300, EMISSION_MAP: -600}  # where each map's nodes lie
_IMAGES, _CHANNELS, _FACTORS, _MIXES, _OUTPUTS = -900, -600, -350, 400, 650  # and their columns
_SEEN_THROUGH = 0.85  # the share of glass that EEVEE blends, since by default it refracts only the sky
_MOSTLY = 0.5
_DIGITS = 4  # of a built-in material's values
SHOWN_MAPS = tuple(_ROWS)


def principled(material: Any) -> Any:
    nodes = material.node_tree.nodes if material.node_tree else ()
    return next((node for node in nodes if node.type == "BSDF_PRINCIPLED"), None)


def _add(tree: Any, kind: str, place: tuple[int, int], *inputs: Any, **settings: Any) -> Any:
    """A node, whose first inputs are given as sockets or as values. None leaves one alone."""
    node = tree.nodes.new(f"ShaderNode{kind}")
    for name, value in {"location": place, **settings}.items():
        setattr(node, name, value)
    for socket, given in zip(node.inputs, inputs, strict=False):
        if isinstance(given, bpy.types.NodeSocket):
            tree.links.new(given, socket)
        elif given is not None:
            socket.default_value = given
    return node


def set_up(made: Any, material: Material, images: dict[str, Any]) -> None:
    """Give a new material's tree its values and its `images`, which are named as in `material.maps`."""
    tree, surface, colour = made.node_tree, principled(made), material.base_colour
    values = {"Base Color": colour, "Metallic": material.metallic, "Roughness": material.roughness, "Alpha": colour[3]}
    for name, value in values.items():
        surface.inputs[name].default_value = value
    for kind, image in images.items():
        node = _add(tree, "TexImage", (_IMAGES, _ROWS[kind]), image=image)
        for name, socket in _fed(tree, node, kind, material).items():
            tree.links.new(socket, surface.inputs[name])
    if EMISSION_MAP in images:
        surface.inputs["Emission Strength"].default_value = max(material.emission)
    if material.colour[3] < 1:
        made.surface_render_method = "BLENDED"
    if material.glass:
        _glaze(tree, surface, colour)


def _fed(tree: Any, image: Any, kind: str, material: Material) -> dict[str, Any]:
    """The surface's inputs that an image's node feeds, each with the socket that does."""
    colour, place = image.outputs["Color"], (_FACTORS, _ROWS[kind])
    if kind == NORMAL_MAP:
        node = _add(tree, "NormalMap", place)
        tree.links.new(colour, node.inputs["Color"])
        return {"Normal": node.outputs["Normal"]}
    if kind == ROUGHNESS_MAP:
        channels = _add(tree, "SeparateColor", (_CHANNELS, _ROWS[kind]), colour).outputs
        roughness = _add(tree, "Math", place, channels["Green"], material.roughness, operation="MULTIPLY")
        return {"Roughness": roughness.outputs[0]} | ({"Metallic": channels["Blue"]} if material.metallic == 1 else {})
    if kind == EMISSION_MAP:
        return {"Emission Color": colour}
    if material.cutout:
        holes = _add(tree, "Math", place, image.outputs["Alpha"], operation="ROUND")
        return {"Base Color": colour, "Alpha": holes.outputs[0]}
    return {"Base Color": colour}


def _glaze(tree: Any, surface: Any, colour: tuple[float, ...]) -> None:
    """Exporters read the plain output. Cycles has its own, so that lamps shine through, and EEVEE has its own."""
    surface.inputs["Transmission Weight"].default_value, surface.inputs["IOR"].default_value = 1.0, GLASS_IOR
    plain = tree.get_output_node("ALL")
    clear = _add(tree, "BsdfTransparent", (0, -100), colour).outputs[0]
    shadow = _add(tree, "LightPath", (0, -250)).outputs["Is Shadow Ray"]
    for row, target, share in ((0, "CYCLES", shadow), (-200, "EEVEE", _SEEN_THROUGH)):
        mix = _add(tree, "MixShader", (_MIXES, row), share, surface.outputs[0], clear)
        _add(tree, "OutputMaterial", (_OUTPUTS, row), mix.outputs[0], target=target)
    plain.is_active_output = True


def is_glass(material: Any) -> bool:
    surface = material and principled(material)
    return bool(surface) and surface.inputs["Transmission Weight"].default_value > _MOSTLY


def settings(tree: Any) -> list[float]:
    """The values that `set_up` leaves outside the Principled BSDF: factors, and the strength of normal maps."""
    sockets = (node.inputs[int(node.type == "MATH")] for node in tree.nodes if node.type in ("MATH", "NORMAL_MAP"))
    return [socket.default_value for socket in sockets]


def _source(socket: Any, *kinds: str) -> Any:
    """The node that feeds a socket, if it is of one of these kinds."""
    node = socket.links[0].from_node if socket.is_linked else None
    return node if node and node.type in kinds else None


def scale_roughness_as_colour(material: Any, restore: ExitStack) -> None:
    """Until `restore` closes. USD's exporter overlooks a map's factor unless it scales the image's whole colour."""
    surface = material and principled(material)
    factor = surface and _source(surface.inputs["Roughness"], "MATH")
    channels = factor and factor.operation == "MULTIPLY" and _source(factor.inputs[0], "SEPARATE_COLOR")
    if channels and (image := _source(channels.inputs[0], "TEX_IMAGE")):
        tree, colour, scale = material.node_tree, image.outputs["Color"], (1, factor.inputs[1].default_value, 1)
        scaled = _add(tree, "VectorMath", (0, 0), colour, scale, operation="MULTIPLY_ADD")
        restore.callback(tree.nodes.remove, scaled)
        restore.callback(tree.links.new, colour, channels.inputs[0])
        tree.links.new(scaled.outputs[0], channels.inputs[0])


def _file(socket: Any) -> bytes:
    """The image that feeds a socket, if that is a PNG or JPEG."""
    if not (image := (node := _source(socket, "TEX_IMAGE")) and node.image):
        return b""
    file = Path(bpy.path.abspath(image.filepath, library=image.library))
    data = bytes(image.packed_file.data) if image.packed_file else file.read_bytes() if file.is_file() else b""
    return data if data.startswith((PNG, JPEG)) else b""


def _mapped(socket: Any) -> tuple[float, bytes, bool]:
    """For a number: its factor, its image, and whether it takes one channel of that."""
    plain, factor = socket.default_value, 1.0
    if (node := _source(socket, "MATH")) and node.operation == "MULTIPLY":
        socket, factor = node.inputs[0], node.inputs[1].default_value
    channels = _source(socket, "SEPARATE_COLOR")
    data = _file(channels.inputs[0] if channels else socket)
    return factor if data else plain, data, bool(channels)


def read(name: str, surface: Any, density: float) -> Material:
    """What a Principled BSDF says, with the images that feed it as they do in ours."""
    inputs, normal = surface.inputs, _source(surface.inputs["Normal"], "NORMAL_MAP")
    (roughness, finish, packed), (metallic, metal, _) = _mapped(inputs["Roughness"]), _mapped(inputs["Metallic"])
    if metal != finish and (metal or (metallic and not packed)):  # glTF's one map cannot hold what these say
        roughness, metallic, finish = inputs["Roughness"].default_value, inputs["Metallic"].default_value, b""
    maps = {
        COLOUR_MAP: _file(inputs["Base Color"]),
        ROUGHNESS_MAP: finish,
        NORMAL_MAP: _file(normal.inputs["Color"]) if normal else b"",
        EMISSION_MAP: _file(inputs["Emission Color"]),
    }
    rgb = (1.0, 1.0, 1.0) if maps[COLOUR_MAP] else inputs["Base Color"].default_value[:3]
    glow = (1.0, 1.0, 1.0) if maps[EMISSION_MAP] else inputs["Emission Color"].default_value[:3]
    return Material(
        name,
        tuple(round(value, _DIGITS) for value in (*rgb, inputs["Alpha"].default_value)),
        round(metallic, _DIGITS),
        round(roughness, _DIGITS),
        density,
        tuple((kind, data) for kind, data in maps.items() if data),
        tuple(min(value * inputs["Emission Strength"].default_value, 1.0) for value in glow),
        cutout=bool(maps[COLOUR_MAP] and _source(inputs["Alpha"], "MATH", "TEX_IMAGE")),
    )
