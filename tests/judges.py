"""Checks of exports for games that share no code with their writers: the Khronos validator, and overlap of UVs."""

import json
import shutil
import subprocess
from pathlib import Path

import numpy as np
import pytest
from manifold3d import CrossSection

ERROR, WARNING = 0, 1


def khronos(*files, down_to=WARNING):
    """The codes of the validator's complaints. `python dev.py test` installs it."""
    if not (node := shutil.which("node")):
        pytest.skip("the Khronos validator needs Node.js")
    done = subprocess.run(
        [node, Path(__file__).with_name("validate_gltf.js"), *files], capture_output=True, timeout=120
    )
    assert done.returncode == 0, done.stderr.decode()
    return {message["code"] for message in json.loads(done.stdout) if message["severity"] <= down_to}


def signed_areas(uv):
    (a, b), (c, d) = (uv[:, 1] - uv[:, 0]).T, (uv[:, 2] - uv[:, 0]).T
    return (a * d - b * c) / 2


def assert_no_overlap(uv, least_used=0.2):
    """Triangles (F, 3, 2) lie in the unit square, and their union is as large as they are together."""
    uv = np.asarray(uv, float)
    areas = signed_areas(uv)
    union = CrossSection(list(1e3 * np.where(areas[:, None, None] < 0, uv[:, ::-1], uv))).area() / 1e6
    assert uv.min() >= 0 and uv.max() <= 1 and union > least_used
    assert union == pytest.approx(np.abs(areas).sum(), abs=1e-6)
