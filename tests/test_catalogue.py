"""The catalogue is whole, and grows by one file and one line."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

import pytest

import cage
from cage.asset.types import SLOTS
from cage.catalog import kinds, styles
from cage.catalog.designs import DESIGNS, designs_for
from cage.catalog.labels import LABELS, Role
from cage.catalog.materials import FINISHES
from cage.model.store import load_model

ADDITIONS = Path(__file__).parent / "additions"
# For each new file: where it goes, the table, the line that the new one goes before, and the new line.
PLACES = {
    "letterbox.py": ("catalog/kinds", "__init__.py", '    "other": 9,', '    "letterbox": 10,'),
    "rocker.py": ("catalog/mechanisms", "__init__.py", '    "hinged",', '    "rocker",'),
    "rustic.py": ("catalog/styles", "__init__.py", '    "modern": 1,', '    "rustic": 99,'),
    "outline.py": (
        "formats", "table.py", '    "json": ', '    "outline": Format("outline", "asset.svg", "Outline"),'
    ),
}  # fmt: skip


def test_every_name_in_the_catalogue_means_something():
    for style in styles.STYLES.values():
        assert style.front in DESIGNS[Role.DOOR] and (style.drawer_front or style.front) in DESIGNS[Role.DRAWER]
        assert style.pull in DESIGNS[Role.GRIP] and set(" ".join(style.palettes).split()) <= set(FINISHES)
    for kind in kinds.KINDS.values():
        assert set(kind.styles) <= set(styles.STYLES)
        assert set(kind.materials) <= set(SLOTS) and set(kind.materials.values()) <= set(FINISHES)
        assert all(callable(design) or design in designs_for(label) for label, design in kind.designs.items())
    assert all(label.design in ("", *designs_for(label)) and label.slot in SLOTS for label in LABELS.values())


def test_the_numbers_that_blend_files_store_are_distinct_and_as_released():
    labels = {name: label.number for name, label in LABELS.items()}
    released = (
        (kinds.NUMBERS, "cabinet table refrigerator dishwasher safe oven washing_machine microwave"),
        (styles.NUMBERS, "modern shaker classic glazed fluted steel enamel vault"),
        (labels, "base door drawer tray shelf knob wheel handle"),
    )
    for numbers, names in released:
        assert [numbers[name] for name in names.split()] == list(range(1, 9))
        assert len({0, *numbers.values()}) == len(numbers) + 1


@pytest.fixture(scope="module")
def grown(tmp_path_factory):
    """Runs the command line of a copy of the package that has one more kind, mechanism, style and format."""
    folder = tmp_path_factory.mktemp("grown")
    package = shutil.copytree(Path(cage.__file__).parent, folder / "cage")
    for file, (home, table, before, line) in PLACES.items():
        shutil.copy(ADDITIONS / file, package / home)
        text = (package / home / table).read_text()
        assert text.count(before) == 1
        (package / home / table).write_text(text.replace(before, f"{line}\n{before}"))

    def run(*arguments):
        command, environment = (
            [sys.executable, "-m", "cage", *map(str, arguments)],
            os.environ | {"PYTHONPATH": str(folder)},
        )
        return subprocess.run(command, env=environment, capture_output=True, text=True)

    return run


def test_a_new_style_mechanism_and_format_work_at_once(grown, write, tmp_path):
    switch = {"name": "power", "parent": "body", "label": "knob", "joint": {"type": "revolute"}}
    parts = [{"name": "body"}, {"name": "door", "parent": "body", "label": "door"}, switch]
    request = write({"category": "Microwave", "style": "rustic", "parts": parts})
    assert grown("generate", request, "--out", tmp_path / "out", "--format", "json,urdf,outline").returncode == 0
    folder = tmp_path / "out" / "request" / "000000"
    made = json.loads((folder / "asset.json").read_text())
    assert made["materials"]["body"] == "cherry" and len(ElementTree.parse(folder / "asset.svg").getroot()) == 3
    assert made["parts"][2]["joint"]["range"] == [0, 2] and made["parts"][2]["joint"]["direction"] == [1, 0, 0]


def test_a_new_kind_is_refused_by_old_models_and_learned_by_new_ones(grown, write, tiny, tmp_path):
    request, model = write({"category": "Letterbox"}), tmp_path / "run" / "model.safetensors"
    refused = grown("generate", request, "--out", tmp_path / "old")
    assert refused.returncode and "the model does not know the category 'Letterbox'" in refused.stderr
    (tmp_path / "brief.toml").write_text("[train]\ncorpus_size = 20\ngroups = 1\nparts = 16")
    tuned = grown(
        "train", "--init", "shipped", "--steps", 1, "--config", tmp_path / "brief.toml", "--out", tmp_path / "t"
    )
    assert tuned.returncode == 0 and "cannot learn Letterbox" in tuned.stderr
    assert grown("train", "--out", model.parent, "--steps", 3, *tiny).returncode == 0
    assert grown("generate", request, "--model", model, "--raw", "--out", tmp_path / "new").returncode == 0
    made = json.loads((tmp_path / "new" / "request" / "000000" / "asset.json").read_text())
    assert (made["category"], made["style"]) == ("Letterbox", "enamel")
    with pytest.raises(cage.CageError, match="vocabulary: categories: 'Letterbox' is unknown"):
        load_model(model)
