"""Checks by outside judges (MuJoCo, PyBullet, OpenUSD and FCL), shared by the tests and benchmarks/assets.py."""

import math
from itertools import combinations
from xml.etree import ElementTree

import fcl
import mujoco
import numpy as np
import pybullet
from pxr import Usd, UsdGeom, UsdPhysics

from cage.asset import boxes
from cage.asset import layout as ids
from cage.asset.kinematics import apply, coupled, leaders, open_values, perpendicular, poses
from cage.asset.layout import to_layout
from cage.asset.mesh import triangles_of
from cage.formats.scene import Scene


def _frames(built, seed=0):
    """Random joint values, each in SI units by joint name, and where each body's frame should then be."""
    scene = Scene(built, "")
    values = np.random.default_rng(seed).random(scene.layout.count) * open_values(scene.layout)
    pose, joints, frames = poses(scene.layout, values), {}, {}
    for body in scene.bodies:
        name, value = body.part.name, values[body.index]
        frames[name] = apply(pose[body.index], body.position[None])[0], pose[body.index, :3, :3]
        if body.joint != ids.FIXED:
            joints[name] = value if body.joint in (ids.PRISMATIC, ids.SCREW) else math.radians(value)
        if body.joint == ids.SCREW:
            joints[f"{name}_turn"] = math.tau * value / body.part.joint.pitch
    return joints, frames


def _error(frames, found):
    return max(
        max(np.abs(at - found(name)[0]).max(), np.abs(turn - np.reshape(found(name)[1], (3, 3))).max())
        for name, (at, turn) in frames.items()
    )


def mujoco_pose_error(built, path):
    model = mujoco.MjModel.from_xml_path(str(path))
    data, (joints, frames) = mujoco.MjData(model), _frames(built)
    for name, value in joints.items():
        data.joint(name).qpos = value
    mujoco.mj_kinematics(model, data)
    return _error(frames, lambda name: (data.body(name).xpos, data.body(name).xmat))


def bullet_pose_error(built, path):
    if not pybullet.isConnected():
        pybullet.connect(pybullet.DIRECT)
    pybullet.resetSimulation()
    robot, (joints, frames) = pybullet.loadURDF(str(path), useFixedBase=True), _frames(built)
    infos = [pybullet.getJointInfo(robot, k) for k in range(pybullet.getNumJoints(robot))]
    for name, value in joints.items():
        pybullet.resetJointState(robot, [info[1].decode() for info in infos].index(name), value)
    states = {info[12].decode(): pybullet.getLinkState(robot, info[0], computeForwardKinematics=True) for info in infos}
    found = {name: (state[4], pybullet.getMatrixFromQuaternion(state[5])) for name, state in states.items()}
    return _error(frames, lambda name: found[name] if name != built.asset.root.name else (np.zeros(3), np.eye(3)))


def usd_pose_error(built, path):
    """OpenUSD's own physics parser reads the joints; they are then chained here."""
    stage = Usd.Stage.Open(str(path))
    assert UsdGeom.GetStageMetersPerUnit(stage) == 1 and UsdGeom.GetStageUpAxis(stage) == "Z"
    parsed, (joints, frames) = UsdPhysics.UsdPhysicsLoadStageFromPrimRange(stage, ["/Asset"]), _frames(built)
    assert all(found.isValid for _, descriptions in parsed.values() for found in descriptions)

    def frame(position, rotation):
        matrix = np.eye(4)
        matrix[:3, :3], matrix[:3, 3] = (
            np.reshape(pybullet.getMatrixFromQuaternion([*rotation.imaginary, rotation.real]), (3, 3)),
            position,
        )
        return matrix

    links = {}
    for kind in (
        UsdPhysics.ObjectType.FixedJoint,
        UsdPhysics.ObjectType.RevoluteJoint,
        UsdPhysics.ObjectType.PrismaticJoint,
    ):
        for where, joint in zip(*parsed.get(kind, ((), ())), strict=True):
            step, value = np.eye(4), joints.get(where.name, 0)
            assert kind == UsdPhysics.ObjectType.FixedJoint or joint.axis == UsdPhysics.Axis.Z
            if kind == UsdPhysics.ObjectType.PrismaticJoint:
                step[2, 3] = value
            else:
                step[:2, :2] = [[math.cos(value), -math.sin(value)], [math.sin(value), math.cos(value)]]
            sides = (
                frame(joint.localPose0Position, joint.localPose0Orientation),
                frame(joint.localPose1Position, joint.localPose1Orientation),
            )
            links[joint.body1.name] = joint.body0.name, sides[0] @ step @ np.linalg.inv(sides[1])

    def world(name):
        return world(links[name][0]) @ links[name][1] if name in links else np.eye(4)

    return _error(frames, lambda name: (world(name)[:3, 3], world(name)[:3, :3]))


def pose_errors(built, folder):
    return {
        "MuJoCo URDF": mujoco_pose_error(built, folder / "asset.urdf"),
        "MuJoCo MJCF": mujoco_pose_error(built, folder / "asset.xml"),
        "PyBullet": bullet_pose_error(built, folder / "asset.urdf"),
        "OpenUSD": usd_pose_error(built, folder / "asset.usda"),
    }


def mimics(path):
    """For each joint of a URDF that mimics another: that one, and the multiplier."""
    pairs = ((joint.get("name"), joint.find("mimic")) for joint in ElementTree.parse(path).iter("joint"))
    return {name: (mimic.get("joint"), float(mimic.get("multiplier"))) for name, mimic in pairs if mimic is not None}


def _doors_open(asset, part):
    names, layout = [p.name for p in asset.parts], to_layout(asset)
    doors = leaders(layout)[0][np.isin(names, part.after or ())]  # one that follows is opened by its leader
    return open_values(layout) * np.isin(np.arange(layout.count), doors)


def _mesh_geometry(shape):
    triangles, model = triangles_of(shape.meshes), fcl.BVHModel()
    model.beginModel(3 * len(triangles), len(triangles))
    model.addSubModel(triangles.reshape(-1, 3), np.arange(3 * len(triangles)).reshape(-1, 3))
    model.endModel()
    return model, triangles


def _crossing_depth(a, b):
    """For crossing triangles (M, 3, 3): the shortest move along either normal or an edge pair's cross that parts
    them.
    """
    edges_a, edges_b = np.roll(a, 1, 1) - a, np.roll(b, 1, 1) - b
    normals = [np.cross(edges[:, 0], edges[:, 1])[:, None] for edges in (edges_a, edges_b)]
    axes = np.concatenate([*normals, np.cross(edges_a[:, :, None], edges_b[:, None]).reshape(-1, 9, 3)], 1)
    length = np.linalg.norm(axes, axis=2)
    on_a, on_b = axes @ a.swapaxes(1, 2), axes @ b.swapaxes(1, 2)
    depth = np.minimum(on_a.max(2) - on_b.min(2), on_b.max(2) - on_a.min(2))
    return np.where(length > 1e-14, depth / np.maximum(length, 1e-14), np.inf).min(1).clip(0, 1e3).max()


def _mesh_depth(first, pose_a, second, pose_b):
    objects = [
        fcl.CollisionObject(side[0], fcl.Transform(pose[:3, :3], pose[:3, 3]))
        for side, pose in ((first, pose_a), (second, pose_b))
    ]
    result = fcl.CollisionResult()
    if not fcl.collide(*objects, fcl.CollisionRequest(2000), result):
        return 0.0
    rows = np.array([(contact.b1, contact.b2) for contact in result.contacts])
    return _crossing_depth(apply(pose_a, first[1][rows[:, 0]]), apply(pose_b, second[1][rows[:, 1]]))


def _collider_depth(first, pose_a, second, pose_b):
    if not first or not second:
        return 0.0
    box_a, box_b = (np.array([collider.box for collider in side]) for side in (first, second))
    rows, columns = np.nonzero(boxes.meet(boxes.bounds(box_a, pose_a)[:, None], boxes.bounds(box_b, pose_b), 1e-6))
    worst = 0.0
    for pair in ((first[i], second[j]) for i, j in zip(rows, columns, strict=True)):
        objects = []
        for collider, pose in zip(pair, (pose_a, pose_b), strict=True):
            size, centre = np.diff(collider.box, axis=0)[0], apply(pose, collider.box.mean(0)[None])[0]
            turn = np.eye(3) if collider.axis is None else perpendicular(np.eye(3)[collider.axis])
            solid = (
                fcl.Box(*size)
                if collider.axis is None
                else fcl.Cylinder(np.delete(size, collider.axis).min() / 2, size[collider.axis])
            )
            objects.append(fcl.CollisionObject(solid, fcl.Transform(pose[:3, :3] @ turn, centre)))
        result = fcl.CollisionResult()
        fcl.collide(*objects, fcl.CollisionRequest(4, enable_contact=True), result)
        worst = max([worst, *(contact.penetration_depth for contact in result.contacts)])
    return worst


def worst_penetration(built, steps=12):
    """In metres, with the parts and kind of geometry: each joint through its range, parent-child pairs included."""
    asset, layout = built.asset, to_layout(built.asset)
    shapes = [built.shapes[part.name] for part in asset.parts]
    solid, worst = np.array([bool(shape.meshes) for shape in shapes]), (0.0, "")
    meshes = [_mesh_geometry(shape) if shape.meshes else (None, layout.box[0]) for shape in shapes]
    extents = np.array(
        [
            boxes.around(np.concatenate([m[1].reshape(-1, 3), *(c.box for c in s.colliders)]))
            for m, s in zip(meshes, shapes, strict=True)
        ]
    )
    trials = [(np.zeros(layout.count), list(combinations(range(layout.count), 2)))]
    for index in np.flatnonzero(layout.joint != ids.FIXED):
        moving = {part for own in np.flatnonzero(leaders(layout)[0] == index) for part in layout.subtree(own)}
        together = (layout.leader >= 0).any()  # coupled parts move against each other too
        pairs = [(a, b) for a in moving for b in range(layout.count) if b not in moving or (together and a < b)]
        alone = open_values(layout) * (np.arange(layout.count) == index)
        trials += [
            (_doors_open(asset, asset.parts[index]) + alone * share, pairs)
            for share in np.linspace(0, 1, steps + 1)[1:] ** 1.5
        ]
    for values, pairs in trials:
        pose = poses(layout, coupled(layout, values))
        reach = boxes.bounds(extents, pose)
        near = boxes.meet(reach[:, None], reach) & solid & solid[:, None]
        for a, b in (pair for pair in pairs if near[pair]):
            names = f"{asset.parts[a].name}/{asset.parts[b].name}"
            worst = max(worst, (_mesh_depth(meshes[a], pose[a], meshes[b], pose[b]), f"meshes {names}"))
            worst = max(
                worst,
                (_collider_depth(shapes[a].colliders, pose[a], shapes[b].colliders, pose[b]), f"colliders {names}"),
            )
    return worst


def _limit(part):
    return math.radians(sum(part.joint.range)) if part.joint.type == "revolute" else sum(part.joint.range)


def drift_under_gravity(folder):
    """The most that any joint moves in five seconds, in metres or radians."""
    model = mujoco.MjModel.from_xml_path(str(folder / "asset.xml"))
    data = mujoco.MjData(model)
    mujoco.mj_step(model, data, round(5 / model.opt.timestep))
    return np.abs(data.qpos).max(initial=0)


def stuck_joints(built, folder, newtons=60):
    """The doors and drawers that a pull at their far edge, growing to `newtons`, does not take most of the way open."""
    model, layout, stuck = mujoco.MjModel.from_xml_path(str(folder / "asset.xml")), to_layout(built.asset), []
    for index, part in enumerate(built.asset.parts):
        if part.joint.type not in ("revolute", "prismatic"):
            continue
        data, limit = mujoco.MjData(model), _limit(part)
        arm = np.linalg.norm(
            np.cross(boxes.corners(layout.box[index]) - layout.origin[index], layout.direction[index]), axis=1
        ).max()
        for door in part.after or ():
            data.joint(door).qpos = _limit(built.asset.part(door))
        joint = data.joint(part.name)
        while data.time < 3 and joint.qpos[0] / limit < 0.7:
            joint.qfrc_applied = (
                np.sign(limit) * newtons * min(4 * data.time, 1) * (arm if part.joint.type == "revolute" else 1)
            )
            mujoco.mj_step(model, data, 10)
        stuck += [part.name] * bool(joint.qpos[0] / limit < 0.7)
    return stuck


def cube_stays_in_drawer(built, folder):
    """Drop a 15 mm cube into the first drawer when it is open, and shut it. None if there is no such drawer."""
    part = next(
        (p for p in built.asset.parts if p.label == "drawer" and p.joint.type == "prismatic" and not p.after), None
    )
    if part is None:
        return None
    box, way = np.array([part.box.min, part.box.max]), np.multiply(part.joint.direction, _limit(part))
    spec = mujoco.MjSpec.from_file(str(folder / "asset.xml"))
    cube = spec.worldbody.add_body(name="the cube", pos=box.mean(0) + way + 0.1 * way * [1, 1, 0])
    cube.add_freejoint()
    cube.add_geom(type=mujoco.mjtGeom.mjGEOM_BOX, size=[0.0075] * 3)
    model = spec.compile()
    data = mujoco.MjData(model)
    joint, weight = data.joint(part.name), model.body(part.name).subtreemass[0]
    joint.qpos = _limit(part)
    while data.time < 3:
        wanted = _limit(part) * np.clip(1 - (data.time - 0.6) / 1.6, -0.02, 1)
        joint.qfrc_applied = weight * (200 * (wanted - joint.qpos[0]) - 20 * joint.qvel[0])
        mujoco.mj_step(model, data, 2)
    at = data.body("the cube").xpos
    return bool(abs(joint.qpos[0]) < 0.005 and (at > box[0]).all() and (at < box[1]).all())
