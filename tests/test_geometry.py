import numpy as np
import pytest
from manifold3d import Manifold
from scipy.spatial.transform import Rotation

from cage import from_json
from cage.asset import boxes
from cage.asset.kinematics import apply, poses
from cage.asset.layout import to_layout
from cage.asset.sweep import free_steps
from requests_for_tests import box

CUBE = np.array([[0.0, 0, 0], [1, 1, 1]])


def test_five_joint_types_chain_whatever_the_order_of_parts():
    joints = [
        {"type": "fixed"},
        {"type": "revolute", "direction": [0, 0, 2], "origin": [1, 0, 0]},
        {"type": "prismatic", "direction": [1, 0, 0]},
        {"type": "continuous", "direction": [1, 0, 0], "origin": [0, 0, 1]},
        {"type": "screw", "direction": [0, 1, 0], "origin": [0, 0, 0], "pitch": 0.4},
    ]
    parts = [
        {"name": str(i), "parent": str(i - 1) if i else None, "joint": joint, "box": box(0, 0, 0, 1, 1, 1)}
        for i, joint in enumerate(joints)
    ]
    pose = poses(to_layout(from_json({"parts": parts[::-1]})), np.array([0.1, 180, 2, 90, 0]))
    # screw: (0, .1, -1); half a turn: (0, -.1, 3); slide: (2, -.1, 3); a quarter turn: (1.1, 1, 3)
    assert apply(pose[0], np.array([[1.0, 0, 0]]))[0] == pytest.approx([1.1, 1, 3])


def _pose(rotation, shift=(0, 0, 0)):
    pose = np.eye(4)
    pose[:3, :3], pose[:3, 3] = rotation.as_matrix(), shift
    return pose


def test_overlap_is_exact_and_penetration_agrees():
    rng = np.random.default_rng(0)
    a, b = np.sort(rng.uniform(-1, 1, (2, 200, 2, 3)), 2)
    b[100:150, :, 2] = a[100:150, :, 2]  # shared planes, as between two doors
    turns = [
        Rotation.random(random_state=k) if k < 100 else Rotation.from_euler("z", rng.uniform(0, 7)) for k in range(200)
    ]
    pose, still = (
        np.array([_pose(turn, (rng.uniform(-0.3, 0.3), 0, 0)) for turn in turns]),
        np.tile(np.eye(4), (200, 1, 1)),
    )
    solids = [
        [Manifold.hull_points(points) for points in side] for side in (boxes.corners(a), apply(pose, boxes.corners(b)))
    ]
    expected = np.array([(one ^ other).volume() for one, other in zip(*solids, strict=True)])
    assert 50 < (expected > 0).sum() < 190
    assert boxes.overlap(a, still, b, pose) == pytest.approx(expected, abs=1e-5)
    assert ((boxes.penetration(a, still, b, pose) > 0) == (expected > 1e-12)).all()


def test_a_turned_box_overlaps_itself_wholly():
    pose = _pose(Rotation.from_euler("z", 0.4))[None]
    assert boxes.iou(CUBE[None], pose, CUBE[None], pose) == pytest.approx(1, abs=1e-5)


def test_subtracting_leaves_the_right_volume():
    left = boxes.subtract(
        CUBE[None], np.array([[[0.2, -1, 0.2], [0.7, 0.5, 0.7]], [[0.6, -1, 0.2], [2, 0.5, 0.7]]]), 1e-6
    )
    assert boxes.volume(left).sum() == pytest.approx(1 - 0.8 * 0.5 * 0.5)


@pytest.mark.parametrize("chunk", [None, 1, 4])
def test_a_motion_stops_at_its_first_invalid_step(chunk):
    assert free_steps(lambda steps: (steps == 7) | (steps == 9), 20, chunk) == 6
    assert free_steps(lambda steps: steps < 0, 20, chunk) == 20
