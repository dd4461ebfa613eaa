"""Wavefront OBJ files with their materials. Each kind of line is parsed in bulk."""

import io
import posixpath
import re
from functools import lru_cache

import numpy as np
from PIL import Image

from ..asset.layout import Array, unit
from ..asset.mesh import Material, Mesh, area_vectors
from ..errors import CageError
from .source import Source

_KINDS = ("v", "vt", "vn")


def _text(data: bytes) -> str:
    """Lines without comments or indents, each after a newline."""
    text = "\n" + data.decode("utf-8-sig", "replace").replace("\r", "\n").replace("\t", " ")
    return re.sub(r"\n +", "\n", re.sub(r" #.*", "", text))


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
        materials = {
            k: v for file in _lines("mtllib", text) for k, v in _materials(source, folder, file.strip()).items()
        }
        groups = _groups(text, [len(table) for table in tables])
    except (ValueError, OverflowError) as error:
        raise CageError(f"{name}: not a readable OBJ file ({str(error)[:80]})") from None
    if not all(np.isfinite(table).all() for table in tables):
        raise CageError(f"{name}: holds a number that is not finite")
    found = []
    for (owner, look), corners in groups.items():
        points, uv, normals = (table[rows] for table, rows in zip(tables, corners.T, strict=True))
        faces = np.arange(len(corners)).reshape(-1, 3)
        normals = np.where(corners[:, 2:] > 0, normals, np.repeat(area_vectors(points[faces]), 3, 0))
        found.append((owner, Mesh(points, faces, unit(normals), uv, materials.get(look, Material(look or "default")))))
    return found


def _groups(text: str, sizes: list[int]) -> dict[tuple[str, str], Array]:
    """Rows of the three tables for each triangle corner, by owner and material."""
    naming = "o" if len(_lines("o", text)) > 1 or "\ng " not in text else "g"
    state, pieces = {naming: "", "usemtl": ""}, re.split(rf"\n({naming}|usemtl) (.*)", text)
    seen, found = np.zeros(3, int), dict[tuple[str, str], list[Array]]()
    for keyword, value, block in zip(["usemtl", *pieces[1::3]], ["", *pieces[2::3]], pieces[::3], strict=True):
        state[keyword] = value.strip()
        relative = re.search(r"\nf .*-", block)  # negative indices count back from the lines so far
        for run in re.split(r"((?:\nf .*)+)", block) if relative else [block]:
            seen += [run.count(f"\n{kind} ") for kind in _KINDS]
            if lines := _lines("f", run):
                corners = _triangles(lines)
                corners = np.where(corners < 0, corners + seen + 1, corners)
                if corners[:, 0].min() < 1 or corners.min() < 0 or (corners.max(0) >= sizes).any():
                    raise ValueError("a face names a vertex that does not exist")
                found.setdefault((state[naming], state["usemtl"]), []).append(corners)
    return {key: np.concatenate(corners) for key, corners in found.items()}


def _triangles(lines: list[str]) -> Array:
    """Polygons as fans, (corners, 3)."""
    polygons = [line.replace("//", "/0/").split() for line in lines]
    counts, words = np.array([len(polygon) for polygon in polygons]), [word for polygon in polygons for word in polygon]
    if counts.min() < 3:
        raise ValueError("a face has fewer than three corners")
    corners = np.loadtxt([word + "/0/0" for word in words], np.int64, delimiter="/", usecols=range(3), ndmin=2)
    first = np.repeat(np.cumsum(counts) - counts, counts - 2)
    second = np.arange(len(first)) + 2 * np.repeat(np.arange(len(counts)), counts - 2) + 1
    return corners[np.stack([first, second, second + 1], 1).ravel()]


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
