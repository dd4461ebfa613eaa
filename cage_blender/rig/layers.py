"""A mesh's layers as arrays, and checksums of them that tell the user's work from what was generated."""

import json
import zlib
from typing import Any

import numpy as np

from cage.asset.layout import Array

CHECK = "cage_check"  # on a mesh: the checksum of its vertices as they were generated
PRINTS = "cage_prints"  # the same for each of its other layers
REST = ".cage_rest"  # an attribute: those vertices themselves. Transforming a mesh leaves it as it is
MADE = "cage_made"  # a digest of the shape that it was generated from
SHAPE, TOPOLOGY, WEIGHTS, SHAPE_KEYS = ".shape", ".topology", ".weights", ".shape keys"  # layers beside attributes
FACE_SLOTS, UV_MAP = "material_index", "UVMap"

# An attribute's type: the field that holds its values, their number and their type.
_FIELDS: dict[str, tuple[str, int, type]] = {
    "FLOAT": ("value", 1, np.float32), "INT": ("value", 1, np.int32), "INT8": ("value", 1, np.int32),
    "BOOLEAN": ("value", 1, np.bool_), "FLOAT2": ("vector", 2, np.float32), "FLOAT_VECTOR": ("vector", 3, np.float32),
    "FLOAT_COLOR": ("color", 4, np.float32), "BYTE_COLOR": ("color", 4, np.float32),
    "INT32_2D": ("value", 2, np.int32), "QUATERNION": ("value", 4, np.float32),
}  # fmt: skip
_OF_THE_SHAPE = ("position", "custom_normal")
_ABSENT_IF_ZERO = (FACE_SLOTS, "sharp_edge", "sharp_face", "uv_seam")  # Edit Mode adds and drops these


def get(items: Any, name: str, width: int, kind: type = np.float32) -> Array:
    values: Array = np.empty(len(items) * width, kind)
    items.foreach_get(name, values)
    return values.reshape(-1, width)


def points(data: Any) -> Array:
    return get(data.attributes["position"].data, "vector", 3) if data.vertices else np.zeros((0, 3), np.float32)


def rest(data: Any) -> Array:
    return get(data.attributes[REST].data, "vector", 3)


def set_rest(data: Any, rows: Array) -> None:
    put(data, REST, "FLOAT_VECTOR", "POINT", rows)


def corners(data: Any) -> Array:
    """The vertex of each face corner."""
    found = data.attributes.get(".corner_vert")
    return get(found.data, "value", 1, np.int32)[:, 0] if found else np.zeros(0, np.int32)


def face_slots(data: Any) -> Array:
    found = data.attributes.get(FACE_SLOTS)
    return values(found)[:, 0] if found else np.zeros(len(data.polygons), np.int32)


def attributes(data: Any) -> dict[str, Any]:
    """UV maps, colours and whatever else lies on the mesh, without Blender's own hidden layers."""
    return {
        name: found
        for name, found in data.attributes.items()
        if name[0] != "." and name not in _OF_THE_SHAPE and found.data_type in _FIELDS
    }


def values(attribute: Any) -> Array:
    return get(attribute.data, *_FIELDS[attribute.data_type])


def put(data: Any, name: str, data_type: str, domain: str, rows: Array) -> None:
    """Set an attribute, in place of any of that name."""
    found = data.attributes.get(name)
    if found and (found.data_type, found.domain) != (data_type, domain):
        data.attributes.remove(found)
    field, _, kind = _FIELDS[data_type]
    found = data.attributes.get(name) or data.attributes.new(name, data_type, domain)
    found.data.foreach_set(field, rows.astype(kind).ravel())


def weights(data: Any, groups: int) -> Array:
    """Each vertex's weight in each vertex group."""
    found = np.zeros((len(data.vertices), groups), np.float32)
    for vertex in data.vertices if groups else ():
        for member in vertex.groups:
            if member.group < groups:
                found[vertex.index, member.group] = member.weight
    return found


def checksum(data: Any) -> str:
    return checksum_of(points(data))


def checksum_of(rows: Array) -> str:
    return str(zlib.crc32(rows.data))


def is_untouched(data: Any) -> bool:
    """Whether this is a mesh of ours whose vertices are where they were generated."""
    return CHECK in data and data[CHECK] == checksum(data)


def prints(data: Any, groups: int = 0) -> dict[str, int]:
    """A checksum for each layer but the vertices' places. `groups` is the number of its vertex groups."""
    arrays = {name: values(found) for name, found in attributes(data).items()}
    arrays = {name: array for name, array in arrays.items() if name not in _ABSENT_IF_ZERO or array.any()}
    arrays[TOPOLOGY] = corners(data)
    if groups:
        arrays[WEIGHTS] = weights(data, groups)
    if data.shape_keys:
        arrays[SHAPE_KEYS] = np.array([get(key.data, "co", 3) for key in data.shape_keys.key_blocks])
    return {name: zlib.crc32(array.data) for name, array in arrays.items()}


def stamp(data: Any, groups: int = 0) -> None:
    """Declare the mesh to be as it was generated."""
    stamp_points(data)
    data[PRINTS] = json.dumps(prints(data, groups), sort_keys=True)


def stamp_points(data: Any) -> None:
    rows = points(data)
    data[CHECK] = checksum_of(rows)
    set_rest(data, rows)


def restamp(data: Any, name: str) -> None:
    """Declare one layer to be as it was generated."""
    stored = {key: value for key, value in json.loads(data.get(PRINTS, "{}")).items() if key != name}
    data[PRINTS] = json.dumps(stored | {key: value for key, value in prints(data).items() if key == name})


def changed(data: Any, groups: int = 0) -> set[str]:
    """The layers that were added, changed or removed since `stamp`."""
    then, now = json.loads(data.get(PRINTS, "{}")), prints(data, groups)
    found = {name for name in then.keys() | now.keys() if then.get(name) != now.get(name)}
    return found if is_untouched(data) else found | {SHAPE}


def digest(data: Any, groups: int = 0, without: str = "") -> str:
    """One checksum of the mesh as it now is."""
    return f"{checksum(data)} {sorted(item for item in prints(data, groups).items() if item[0] != without)}"
