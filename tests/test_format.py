import json
from pathlib import Path

import numpy as np
import pytest
from jsonschema import Draft202012Validator

from cage import Asset, CageError, from_json, json_schema, read_asset, to_json
from cage.asset.schema import dumps
from requests_for_tests import EXAMPLES, box

BODY = {"name": "body"}


def child(**fields):
    return {"parts": [BODY, {"name": "left", "parent": "body", **fields}]}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32"])
def test_requests_as_people_save_them_read_like_clean_ones(tmp_path, encoding):
    text = (EXAMPLES / "cabinet.json").read_text().replace("StorageFurniture", "storage furniture")
    text = text.replace('"label": "door"', '"label": "Door"').replace("\n", "\r\n")
    (tmp_path / "saved.json").write_bytes(text.encode(encoding))
    assert read_asset(tmp_path / "saved.json") == read_asset(EXAMPLES / "cabinet.json")


@pytest.mark.parametrize(
    ("document", "cause"),
    [
        ({"parts": [BODY, {"name": "a", "parent": "b"}, {"name": "b", "parent": "a"}]}, "form a cycle"),
        ({"parts": [BODY, {"name": "other"}]}, "one root"),
        (child(parent="bdoy"), "part 'left': its parent 'bdoy' does not exist"),
        ({"parts": [BODY, {"name": "body", "parent": "body"}]}, "used twice"),
        (child(lable="door"), "part 'left': unknown key 'lable'; did you mean 'label'?"),
        (child(label="dor"), "did you mean 'door'?"),
        (child(joint={"origin": [0, float("nan"), 0]}), "part 'left': joint: origin: needs finite"),
        (child(extras={"a": [float("inf")]}), "NaN or infinity"),
        (child(joint={"direction": [0, 0, 0]}), "direction is zero"),
        (child(joint={"range": [0, 90]}), "needs its type"),
        (child(joint={"type": "revolute", "range": [10, 90]}), "[0, open]"),
        (child(box=box(0, 0, 0, 1, -1, 1)), "inside out"),
        (child(box=box(0, 0, 0, 1, 0, 1)), "flat"),
        (child(count=64), "asks for 65 parts"),
        (child(count=10**8), "over a million"),
        (child(after=["left"]), "cycle"),
        (child(name="a\nb"), "control characters"),
        ({"size": [1, 1, 1], "parts": [BODY | {"box": box(0, 0, 0, 2, 1, 1)}]}, "size says 1"),
        ({"format": 2}, "format 2"),
        ({"style": "shakr"}, "did you mean 'shaker'?"),
        ({"materials": {"body": "cheese"}}, "'cheese' is unknown"),
        ({"category": "Other"}, "cannot be generated"),
        ([], "must be a JSON object"),
    ],
)
def test_bad_requests_get_one_line_and_write_nothing(cli, write, tmp_path, document, cause):
    code, message = cli("generate", write(document), "--out", tmp_path / "out")
    assert code != 0 and message.count("\n") == 1
    assert "request.json" in message and cause in message
    assert not (tmp_path / "out").exists()


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("[" * 100_000, "nested deeper"),
        ('{"extras":' + "[" * 70 + "]" * 70 + "}", "nested deeper"),
        (" " * 9_000_000, "larger than"),
        ('{"style": "a", "style": "b"}', "appears twice"),
        ("{", "not valid JSON"),
    ],
    ids=range(5),
)
def test_limits(cli, tmp_path, text, cause):
    (tmp_path / "big.json").write_text(text)
    code, message = cli("generate", tmp_path / "big.json", "--out", tmp_path / "out")
    assert code != 0 and cause in message


def test_extras_survive_at_every_level():
    document = child(extras=[1], box=box(0, 0, 0, 1, 1, 1) | {"extras": "b"}, joint={"extras": {"é": None}})
    document |= {"format": 1, "extras": {"a": {"b": 2}}}
    assert json.loads(dumps(from_json(document))) == document


def test_numpy_values_are_read_and_written_as_plain_ones():
    document = child(box={"min": np.zeros(3, np.float32), "max": [np.float32(0.5), np.int64(1), 1]}, count=np.int32(2))
    assert from_json(document) == from_json(child(box=box(0, 0, 0, 0.5, 1, 1), count=2))
    assert json.loads(dumps(Asset(size=np.array([1, 2, 3], np.float32))))["size"] == [1, 2, 3]


def test_a_record_of_making_is_checked_and_keeps_a_users_keys():
    made_from = {"seed": 2**62, "conflicts": [{"parts": ["a"], "reason": "why"}], "batch": {"by": None}}
    assert from_json({"made_from": made_from}).made_from == made_from
    with pytest.raises(CageError, match="made_from: conflicts: 'reason' is missing"):
        from_json({"made_from": {"conflicts": [{"parts": []}]}})


def test_the_published_schema_is_the_readers_own():
    published = json.loads((Path(__file__).parents[1] / "docs" / "asset.schema.json").read_text())
    Draft202012Validator.check_schema(published)
    assert published == json_schema(), "write it again with `python -m cage schema > docs/asset.schema.json`"


def test_the_schema_takes_requests_and_results(generator):
    validator = Draft202012Validator(json_schema())
    for path in [*EXAMPLES.glob("*.json"), Path(__file__).parent / "stored" / "asset_1.json"]:
        validator.validate(json.loads(path.read_text()))
        validator.validate(to_json(generator.generate(read_asset(path)).asset))
    pointed = {"$schema": "asset.schema.json", "size": [None, [1, 2], 3], "style": None}
    assert validator.is_valid(pointed) and from_json(pointed).size == (None, (1, 2), 3)


@pytest.mark.parametrize(
    "document",
    [
        child(lable="door"), child(label="dor"), child(count=-1), child(count=[1, 2, 3]), child(name=" "),
        child(box={"min": [0, 0, 0]}), child(joint={"origin": [0, 0]}), child(joint={"follows": {"ratio": 1}}),
        child(name="a" * 201), {"size": [0, 1, 1]}, {"format": 2}, {"physics": {"base": "wall"}},
        {"made_from": {"seed": "one"}}, {"parts": [{}]}, {"materials": {"body": 5}},
    ],
)  # fmt: skip
def test_the_schema_and_the_reader_refuse_the_same(document):
    assert not Draft202012Validator(json_schema()).is_valid(document)
    with pytest.raises(CageError):
        from_json(document)
