"""Click through the add-on in a real window, check each step, and save screenshots.

python build.py --blender && python scripts/tour.py CHROOT dist/*.zip out/tour    (as root; see docs/development.md)
"""

import os
import shutil
import signal
import sys
import time
from pathlib import Path

from window import Window

EXAMPLE = {
    "kind": "chest_of_drawers",
    "size": [1.6, 0.5, 0.96],
    "fronts": "drawer drawer drawer drawer / drawer drawer / drawer drawer",
    "construction": {"fronts": "inset", "support": "legs", "handle": "knob"},
}
EMPTY = """
from mathutils import Euler, Vector
bpy.data.batch_remove(list(bpy.data.objects))
view = bpy.context.space_data
view.show_region_ui, view.shading.color_type = True, "TEXTURE"
view.region_3d.view_rotation = Euler((1.2, 0, 0.35)).to_quaternion()
view.region_3d.view_location, view.region_3d.view_distance = (0.3, 0, 0.4), 3.4
bpy.ops.ed.undo_push(message="Empty")
None"""
BLOCKOUT = """
bpy.data.batch_remove(list(bpy.data.objects))
def block(name, low, high, parent=None):
    bpy.ops.mesh.primitive_cube_add(size=1, location=(Vector(low) + Vector(high)) / 2, scale=Vector(high) - Vector(low))
    obj = bpy.context.view_layer.objects.active
    obj.name, obj.display_type, obj.parent = name, "WIRE", parent
    obj.location -= parent.location if parent else Vector()
    return obj
body = block("Sideboard", (-0.6, -0.22, 0), (0.6, 0.22, 0.8))
block("Door.L", (-0.598, -0.239, 0.12), (-0.2, -0.221, 0.798), body)
bpy.ops.object.select_all(action="SELECT")
bpy.ops.ed.undo_push(message="Blockout")
None"""
HAND_EDITS = """parts = {obj["cage_part"]: obj for obj in bpy.context.scene.cage.target.children_recursive}
parts["handle"].location.z -= 0.1
bpy.data.batch_remove([parts["drawer_2"], *parts["drawer_2"].children])
drawer = parts["drawer"]
drawer.data.uv_layers.new(name="Lightmap")
drawer.data.color_attributes.new("Dirt", "BYTE_COLOR", "CORNER")
drawer.vertex_groups.new(name="Front").add([0], 1, "REPLACE")
drawer.shape_key_add()
bpy.context.area.tag_redraw()"""
SET_ORIGIN = """bpy.ops.object.select_all(action="DESELECT")
bpy.context.scene.cage.target.select_set(True)
bpy.context.scene.cursor.location.x = -0.5
bpy.ops.object.origin_set(type="ORIGIN_CURSOR")
bpy.context.scene.cursor.location.x = 0
None"""
SIDEBAR = """next(r for r in bpy.context.area.regions if r.type == 'UI').active_panel_category = 'CAGE'
bpy.context.area.tag_redraw()"""
GRAPH, IDLE = "bpy.context.scene.cage", "not sys.modules['bl_ext.user_default.cage_blender.common'].status.busy"
VARIATIONS = "sum('cage_variation' in obj for obj in bpy.data.objects)"
BACKEND = "sys.modules['bl_ext.user_default.cage_blender.backend.child'].current.process.pid"
KEYS = f"len({GRAPH}.target.animation_data.action.fcurves[0].keyframe_points)"
VIEWPORT = (0, 26, 1155, 980)
BOTTOMS = {"design": 785, "blockout": 640, "variations": 646, "animate": 706, "edits": 731}  # of the guide's pictures
CROPS = {name: (*VIEWPORT[:3], bottom) for name, bottom in BOTTOMS.items()} | {"kinds": (442, 221, 1390, 922)}
GENERATE, REROLL, RESTORE = (968, 160), (1057, 160), (1107, 669)


def on_screen(window, name, offset=(0, 0, 0)):
    return window.ask(f"""from bpy_extras.view3d_utils import location_3d_to_region_2d as project
region = bpy.context.region
x, y = project(region, bpy.context.region_data, bpy.data.objects[{name!r}].matrix_world.translation + Vector({offset}))
round(region.x + x), round(bpy.context.window.height - region.y - y)""")


def look_at(window, x, distance):
    window.ask(f"view = bpy.context.region_data\nview.view_location.x, view.view_distance = {x}, {distance}\nNone")


def design(window, shoot):
    """The guide's chest of drawers, by mouse and keys alone."""
    window.picture()
    start = time.time()
    window.click(930, 170)  # the picture
    shoot("kinds")
    window.click(750, 280)  # Chest of Drawers
    window.click(1040, 197)  # Style
    window.click(1040, 267)  # Shaker
    window.fill(1000, 238, "160cm", "50cm", "96cm")
    window.fill(950, 343, "3", "2")
    for _ in range(2):
        window.click(925, 563)  # Split, side by side
    window.click(1000, 316)  # Construction
    window.click(1036, 343)  # Inset
    for y, key in ((367, "l"), (390, "k")):  # Support: Legs, and Handle: Knob
        window.click(1040, y)
        window.do("key", key)
    window.click(970, 506)  # Generate
    window.wait(f"bool({GRAPH}.target) and {IDLE}", timeout=90)
    print(f"The example took {time.time() - start:.0f} s")
    asked = window.ask(f"json.loads({GRAPH}.pins), {GRAPH}.style")
    assert asked == [EXAMPLE, "shaker"], asked
    window.click(600, 800)  # beside the chest, to deselect it
    window.click(920, 316)  # Fronts
    window.do("mousemove", 600, 850)
    shoot("design")

    window.click(1060, 481)  # the last cell
    window.click(912, 543)  # Door
    window.click(1040, 590)  # Hinge
    window.do("key", "r")
    assert window.ask(f"{GRAPH}.fronts.text").endswith("/ drawer door:right")
    window.click(1080, 316)  # Finishes
    window.click(1000, 343)
    window.do("key", "w")  # Walnut
    window.click(970, 574)  # Generate
    window.wait(f"'walnut' in {GRAPH}.target.material_slots[0].name and {IDLE}")
    shoot("finishes")
    window.key(*["ctrl+z"] * 4)
    assert window.ask(f"json.loads({GRAPH}.pins)") == EXAMPLE
    window.ask(f"{GRAPH}.pins, {GRAPH}.style, {GRAPH}.target = '{{}}', 'AUTO', None\nNone")


def tour(window, archive, shoot):
    shutil.copy(archive, window.shared / "cage.zip")
    window.ask("None")
    window.do("mousemove", 600, 450)
    window.ask(
        "bpy.ops.extensions.package_install_files('INVOKE_DEFAULT', url='/w/cage.zip')"
    )  # as a drop of the zip does
    window.click(540, 543)
    window.wait("hasattr(bpy.context.scene, 'cage')")
    window.ask(EMPTY)
    window.picture()
    window.ask(SIDEBAR)
    design(window, shoot)

    window.ask(BLOCKOUT)
    window.click(930, 97)  # fold Furniture away
    window.click(930, 276)  # unfold Part Graph
    window.click(1000, 333)  # From Selection
    window.click(1000, 381)  # the door's row
    for entry in ("h", *["r", "h"] * 3):  # Add Part: Handle, then three of Drawer and Handle
        window.click(1107, 358)
        window.do("key", entry)
    assert window.ask(f"[part.label for part in {GRAPH}.parts]") == [
        "base",
        "door",
        "handle",
        *["drawer", "handle"] * 3,
    ]
    shoot("blockout")

    window.click(*GENERATE)
    window.wait(f"bool({GRAPH}.target) and {IDLE}")
    window.click(940, 276)  # fold the graph away
    window.ask("for name in ('Sideboard', 'Door.L'): bpy.data.objects[name].hide_set(True)\nNone")
    window.click(930, 190)  # Variations
    window.wait(f"{VARIATIONS} == 4 and {IDLE}")
    look_at(window, 3.3, 10.5)
    window.click(*on_screen(window, "Cabinet.001", (0, 0, 0.78)))
    shoot("variations")
    window.click(1000, 243)  # Keep Selected
    window.wait(f"{VARIATIONS} == 0 and {GRAPH}.seed == 1")
    look_at(window, 0.3, 3.4)

    window.click(*REROLL)
    window.wait(f"{GRAPH}.seed == 2 and {IDLE}")
    window.click_again()
    window.wait(f"{GRAPH}.seed == 3 and {IDLE}")
    backend = window.ask(BACKEND)
    os.kill(backend, signal.SIGSTOP)  # so that the next click surely comes while a job runs
    window.click_again()
    window.click_again()
    assert not window.ask(IDLE)
    os.kill(backend, signal.SIGCONT)
    window.wait(f"{GRAPH}.seed == 5 and {IDLE}")
    for seed, stalled in ((7, False), (9, True)):
        window.click_twice(stalled)
        window.wait(f"{GRAPH}.seed >= {seed} and {IDLE}")
        assert window.ask(f"{GRAPH}.seed") == seed
    window.key(*["ctrl+z"] * 8)
    assert window.ask(f"{GRAPH}.seed, len(bpy.data.objects)") == [1, 11]

    door = window.ask(f"next(obj.name for obj in {GRAPH}.target.children if obj['cage_part'] == 'Door.L')")
    window.ask(SET_ORIGIN)
    window.wait(f"abs(bpy.data.objects[{door!r}].rotation_axis_angle[3]) == 1")  # the hinge is upright again
    assert window.ask(f"{GRAPH}.target.location.x") == -0.5
    window.click(*on_screen(window, door, (0.15, 0, 0)))
    shoot("gizmo")
    window.drag(
        on_screen(window, door, (0.21, 0, 0)),
        on_screen(window, door, (0.18, -0.12, 0)),
        on_screen(window, door, (0.08, -0.2, 0)),
    )
    assert 30 < abs(window.ask(f"bpy.data.objects[{door!r}]['joint']")) < 90, "the gizmo follows the mouse"

    window.click(945, 333)  # Animate
    window.click(335, 943)  # the timeline
    assert window.ask(f"{GRAPH}.target['open']") > 0.5
    shoot("animate")
    window.ask(f"{GRAPH}.target.keyframe_insert('[\"open\"]', frame=30)")
    window.click(945, 333)  # Animate asks before it replaces that key
    shoot("confirm")
    assert window.ask(KEYS) == 5
    window.do("key", "Return")
    assert window.ask(KEYS) == 4

    window.click(1000, 569)  # Export
    shoot("export")
    window.click(935, 686)  # URDF
    window.wait("len(bpy.context.window_manager.windows) == 2")
    window.ask("bpy.context.window_manager.windows[1].screen.areas[0].spaces[0].params.directory = b'/w/'\nNone")
    window.do("mousemove", 700, 500, "sleep", 0.5, "key", "Return")
    window.wait("os.path.exists('/w/Cabinet.urdf')")

    os.kill(window.ask(BACKEND), signal.SIGKILL)
    window.click(*REROLL)  # restarts the backend, which takes long enough to cancel
    window.key("Escape")
    assert window.ask(f"{IDLE} and {GRAPH}.seed") == 1
    window.click(*REROLL)
    window.wait(f"{GRAPH}.seed == 2 and {IDLE}")
    window.click(930, 511)  # unfold Look
    window.click(1060, 771)  # Mark Asset
    window.wait("any(found.asset_data and found.preview for found in bpy.data.collections)")
    shoot("look")
    window.click(930, 568)  # fold Look
    window.ask(HAND_EDITS)
    window.click(*REROLL)
    window.wait(f"{GRAPH}.seed == 3 and {IDLE}")
    assert window.ask("'Lightmap' in drawer.data.uv_layers and 'Dirt' in drawer.data.color_attributes")
    assert window.ask("len(drawer.vertex_groups), len(drawer.data.shape_keys.key_blocks)") == [1, 1]
    shoot("edits")
    count = window.ask("len(bpy.data.objects)")
    window.click(*RESTORE)
    window.wait(f"len(bpy.data.objects) == {count + 1} and {IDLE}")
    window.ask("bpy.context.preferences.active_section = 'ADDONS'\nbpy.context.area.type = 'PREFERENCES'\nNone")
    window.click(190, 143)  # unfold CAGE
    shoot("preferences")
    assert "Traceback" not in (window.shared / "log").read_text()


def main(root, archive, folder):
    Path(folder).mkdir(parents=True, exist_ok=True)
    window = Window(root)

    def shoot(name):
        window.picture().crop(CROPS.get(name, VIEWPORT)).save(Path(folder) / f"{name}.png")

    window.open()
    try:
        tour(window, archive, shoot)
    finally:
        shoot("last")
        window.close()


if __name__ == "__main__":
    main(*sys.argv[1:])
