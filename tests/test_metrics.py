import numpy as np
import pytest

from cage import from_json
from cage.asset.layout import to_asset, to_layout
from cage.asset.mesh import Built
from cage.meshes.dress import dress
from cage.metrics.checks import motion_agrees
from cage.metrics.distances import aid_matrix, aor, id_matrix, point_states
from cage.metrics.evaluate import likeness, plausibility
from cage.metrics.soundness import overlapping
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


def test_the_authors_id_squares_euclidean_distances():
    cloud = np.zeros((5, 1, 3))
    assert id_matrix([cloud], [cloud + [0.3, 0.4, 0]], as_authors=True)[0, 0] == pytest.approx(2 * 0.5**2)


def test_the_authors_id_opens_every_hinge_by_a_right_angle():
    def cupboard(swing):
        joint = {"type": "revolute", "direction": [0, 0, -1], "origin": [0, -0.02, 0], "range": [0, swing]}
        door = {"name": "door", "parent": "body", "label": "door", "joint": joint, "box": box(0, -0.02, 0, 1, 0, 1)}
        body = {"name": "body", "label": "base", "joint": {"type": "fixed"}, "box": box(0, 0, 0, 1, 1, 1)}
        return dress(from_json({"category": "StorageFurniture", "parts": [body, door]}))

    def distance(as_authors):
        narrow = cupboard(90)
        pair = narrow, Built(cupboard(170).asset, narrow.shapes)
        first, second = (point_states(built, 64, as_authors) for built in pair)
        return id_matrix([first], [second], as_authors)[0, 0]

    assert distance(True) == 0 and distance(False) > 0.05


def test_an_overlap_is_between_closed_siblings():
    clean, crossed = chest((0, 0.5), (0.5, 1)), chest((0, 0.51), (0.5, 1))
    assert not overlapping(clean).any() and overlapping(crossed).tolist() == [False, True, True]
    assert plausibility([to_asset(clean), to_asset(crossed)])["with an overlap"] == 0.5


def test_real_objects_are_matched_with_each_other_and_never_with_themselves():
    real = [to_asset(chest((low, 1))) for low in (0.0, 0.5, 0.75)]
    scores, table = likeness(real, real), aid_matrix(*[list(map(to_layout, real))] * 2)
    assert scores["MMD-AID"] == pytest.approx(np.sort(table, 0)[1].mean()) and np.isnan(scores["1-NNA-AID"])
    assert np.isnan(likeness(real[:1], real[:1])["MMD-AID"])


def test_a_motion_agrees_only_in_the_same_opening_direction():
    assert motion_agrees(chest((0, 1)), 1, chest((0, 1), direction=(0.1, -1, 0)), 1)
    assert not motion_agrees(chest((0, 1)), 1, chest((0, 1), direction=(0, 1, 0)), 1)
