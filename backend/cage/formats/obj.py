"""Wavefront OBJ files with their materials. Each kind of line is parsed in bulk.

No library does it right. trimesh fans concave faces (one of 0.048 m2 comes out as 0.204), and is slower on large files.
tinyobjloader reads a damaged number as 0, and has no wheel for the Python of Blender 5.
"""

import io
import posixpath
import re
from functools import lru_cache

import numpy as np
from PIL import Image

from ..asset.layout import Array, unit
from ..asset.mesh import Material, Mesh, area_vectors
from ..errors import CageError
from .polygons import triangulated
from .source import Source

_KINDS = ("v", "vt", "vn")
_TO_SPACES = bytes.maketrans(b"/\n", b"  ")


def _text(data: bytes) -> str:
    """Lines without comments or indents, each after a newline."""
    text = "\n" + data.decode("utf-8-sig", "replace").replace("\r", "\n").replace("\t", " ")
    text = re.sub(r" #.*", "", text) if " #" in text else text
    return re.sub(r"\n +", "\n", text) if "\n " in text else text


def _lines(keyword: str, text: str) -> list[str]:
    return re.findall(rf"\n{keyword} (.*)", text)


def _table(keyword: str, text: str, columns: int) -> Array:
    """The numbers of all lines of one kind, after a row of zeros for corners that name none."""
    return np.loadtxt(["0 " * columns, *_lines(keyword, text)], usecols=range(columns), ndmin=2)


def read_obj(source: Source, name: str) -> list[tuple[str, Mesh]] | None:
    """Meshes by object (or else group) name, with three vertices to a face; None if the file does not exist."""
    data, folder = source.read(name), posixpath.dirname(name)
    if data is None:
        return None
    text = _text(data)
    try:
        tables = [_table(kind, text, 2 if kind == "vt" else 3) for kind in _KINDS]
        if not all(np.isfinite(table).all() for table in tables):
            raise ValueError("a number is not finite")
        materials = {
            k: v for file in _lines("mtllib", text) for k, v in _materials(source, folder, file.strip()).items()
        }
        groups = _groups(text, tables)
    except (ValueError, OverflowError) as error:
        raise CageError(f"{name}: not a readable OBJ file ({str(error)[:80]})") from None
    found = []
    for (owner, look), corners in groups.items():
        points, uv, normals = (table.take(rows, 0) for table, rows in zip(tables, corners.T, strict=True))
        faces = np.arange(len(corners)).reshape(-1, 3)
        if not corners[:, 2].all():
            normals = np.where(corners[:, 2:] > 0, normals, np.repeat(area_vectors(points.reshape(-1, 3, 3)), 3, 0))
        found.append((owner, Mesh(points, faces, unit(normals), uv, materials.get(look, Material(look or "default")))))
    return found


def _groups(text: str, tables: list[Array]) -> dict[tuple[str, str], Array]:
    """Rows of the three tables for each triangle corner, by owner and material."""
    naming = "o" if text.count("\no ") > 1 or "\ng " not in text else "g"
    state, pieces = {naming: "", "usemtl": ""}, re.split(rf"\n({naming}|usemtl) (.*)", text)
    seen, found = np.zeros(3, int), dict[tuple[str, str], list[Array]]()
    relative = any("-" in line for line in _lines("f", text))  # negative indices count back from the lines so far
    for keyword, value, block in zip(["usemtl", *pieces[1::3]], ["", *pieces[2::3]], pieces[::3], strict=True):
        state[keyword] = value.strip()
        for run in re.split(r"((?:\nf .*)+)", block) if relative else [block]:
            seen += [run.count(f"\n{kind} ") if relative else 0 for kind in _KINDS]
            if lines := _lines("f", run):
                corners, counts = _polygons(lines)
                corners = np.where(corners < 0, corners + seen + 1, corners) if relative else corners
                if corners[:, 0].min() < 1 or corners.min() < 0 or (corners >= list(map(len, tables))).any():
                    raise ValueError("a face names a vertex that does not exist")
                rows = triangulated(tables[0].take(corners[:, 0], 0), counts).ravel()
                found.setdefault((state[naming], state["usemtl"]), []).append(corners.take(rows, 0))
    return {key: np.concatenate(corners) for key, corners in found.items()}


def _polygons(lines: list[str]) -> tuple[Array, Array]:
    """The three indices of each corner, with 0 for those that it leaves out, and each polygon's number of corners."""
    text = ("\n" + "\n".join(lines)).replace("//", "/0/").encode()
    characters = np.frombuffer(text, np.uint8)
    digit = (characters > ord(" ")) & (characters != ord("/"))
    before = np.flatnonzero(digit[1:] & ~digit[:-1])  # the place before each number
    first = np.flatnonzero(characters[before] != ord("/"))  # the numbers that begin a corner
    counts = np.diff(np.searchsorted(before[first], np.flatnonzero(characters == ord("\n"))), append=len(first))
    if counts.min() < 3:
        raise ValueError("a face has fewer than three corners")
    if b"." in text:
        raise ValueError("a face names a vertex by a fraction")
    numbers = np.loadtxt([text.translate(_TO_SPACES)], np.int64, comments=None)
    column, given = np.arange(len(_KINDS)), np.diff(first, append=len(numbers))[:, None]
    return numbers.take(first[:, None] + column, mode="clip") * (column < given), counts


def _materials(source: Source, folder: str, file: str) -> dict[str, Material]:
    pieces, found = re.split(r"\nnewmtl (.*)", _text(source.read(posixpath.join(folder, file)) or b"")), {}
    for name, block in zip(pieces[1::2], pieces[2::2], strict=True):
        image = next((_image(source, posixpath.join(folder, path.strip())) for path in _lines("map_Kd", block)), None)
        colour = np.resize(np.array([*_lines("Kd", block), "0.6"][0].split(), float), 3) if not image else np.ones(3)
        rgba = np.clip(np.nan_to_num([*colour, float([*_lines("d", block), "1"][0])]), 0, 1).round(4)
        found[name.strip()] = Material(
            name.strip(), tuple(rgba.tolist()), maps=(("baseColorTexture", image),) if image else ()
        )
    return found


@lru_cache(32)
def _image(source: Source, name: str) -> bytes | None:
    """A texture as PNG or JPEG; None if it is missing or unreadable, which leaves the plain colour."""
    data = source.read(name) or b""
    try:
        image = Image.open(io.BytesIO(data))
        return data if image.format in ("PNG", "JPEG") else image_bytes(image)
    except (OSError, Image.DecompressionBombError):
        return None


def image_bytes(image: Image.Image) -> bytes:
    """A JPEG stays one, at its own quality; anything else becomes a PNG."""
    stream = io.BytesIO()
    if image.format == "JPEG":
        image.save(stream, "JPEG", quality="keep")
    else:
        image.convert("RGBA").save(stream, "PNG", compress_level=1)
    return stream.getvalue()
