import numpy as np
import pytest

from cage import from_json
from cage.asset.layout import to_layout
from cage.metrics.checks import motion_agrees
from cage.metrics.distances import aid_matrix, aor, id_matrix
from requests_for_tests import box


def chest(*spans, direction=(0, -1, 0)):
    joint = {"type": "prismatic", "direction": direction, "origin": [0, 0, 0], "range": [0, 0.5]}
    drawers = [
        {"name": str(k), "parent": "body", "label": "drawer", "joint": joint, "box": box(0, 0, low, 1, 1, high)}
        for k, (low, high) in enumerate(spans)
    ]
    return to_layout(
        from_json(
            {
                "parts": [
                    {"name": "body", "label": "base", "joint": {"type": "fixed"}, "box": box(0, 0, 0, 1, 1, 1)},
                    *drawers,
                ]
            }
        )
    )


def test_aor_is_the_mean_iou_of_siblings():
    assert aor(chest((0, 0.6), (0.4, 1))) == pytest.approx(0.2)
    assert aor(chest((0, 0.5), (0.5, 1))) == 0 and aor(chest((0, 1))) is None


def test_aid_ignores_size_and_sees_boxes_and_motion():
    query = chest((0.4, 1))
    sideways = np.mean([(1 - s) ** 2 / (2 - (1 - s) ** 2) for s in np.linspace(0, 0.5, 5)])
    found = aid_matrix([query], [query.moved(3, 7), chest((0.7, 1)), chest((0.4, 1), direction=(1, 0, 0))])
    assert found[0] == pytest.approx([0, 0.5, 1 - sideways], abs=1e-6)


def test_id_is_the_chamfer_distance_both_ways():
    cloud = np.zeros((5, 1, 3))
    assert id_matrix([cloud], [cloud, cloud + [0.1, 0.2, 0]]) == pytest.approx(np.array([[0, 0.6]]))


def test_a_motion_agrees_only_in_the_same_opening_direction():
    assert motion_agrees(chest((0, 1)), 1, chest((0, 1), direction=(0.1, -1, 0)), 1)
    assert not motion_agrees(chest((0, 1)), 1, chest((0, 1), direction=(0, 1, 0)), 1)
