"""Unpacking wheels for the zip and for CUDA."""

import zipfile

import pytest

import build
from cage.service import wheels


def wheel_of(folder, files):
    with zipfile.ZipFile(folder / "a.whl", "w") as wheel:
        for name, text in files.items():
            wheel.writestr(name, text)
    return folder / "a.whl"


def test_every_licence_is_kept_under_a_short_path(tmp_path):
    deep = "third_party/" * 12
    licences = {
        f"a-1.dist-info/licenses/{place}LICENSE": f"terms {n}" for n, place in enumerate(("", deep, f"{deep}tests/"))
    }
    others = {"a/tests/test_a.py": "", "a-1.data/platlib/b.py": "", "a-1.data/scripts/run": ""}
    wheels.unpack(wheel_of(tmp_path, licences | others), tmp_path / "site")
    build.pack(tmp_path / "site", tmp_path / "a.zip")
    with zipfile.ZipFile(tmp_path / "a.zip") as packed:
        text = b"".join(map(packed.read, packed.namelist())).decode()
        assert [name for name in packed.namelist() if "licenses" not in name] == ["b.py"]
    assert all(terms in text for terms in licences.values()) and f"{deep}LICENSE" in text


def test_the_build_refuses_a_path_that_is_too_long_for_windows(tmp_path):
    wheels.unpack(wheel_of(tmp_path, {"a" * 140: ""}), tmp_path / "site")
    with pytest.raises(SystemExit, match="too long for Windows"):
        build.pack(tmp_path / "site", tmp_path / "a.zip")


def test_a_wheel_cannot_write_outside_its_folder(tmp_path):
    with pytest.raises(zipfile.BadZipFile):
        wheels.unpack(wheel_of(tmp_path, {"../outside": ""}), tmp_path / "site")
    assert not (tmp_path / "outside").exists()
