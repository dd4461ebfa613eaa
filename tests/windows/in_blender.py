"""Runs in Windows bpy: `in_blender.py ZIP REQUEST LIBRARY OUT`. Each step that succeeds prints a line."""

import ctypes
import os
import shutil
import sys
import traceback
from pathlib import Path

import bpy

ADDON = "bl_ext.user_default.cage_blender"
archive, request, library, out = map(Path, sys.argv[1:])


def parts():
    return {obj["cage_part"]: obj for obj in bpy.data.objects if "cage_part" in obj}


def child():
    return sys.modules[f"{ADDON}.backend.child"].current.process


def preferences():
    return bpy.context.preferences.addons[ADDON].preferences


def error_of(operator):
    try:
        operator()
    except RuntimeError as error:
        return str(error).strip()
    raise AssertionError("it did not fail")


def libraries_of(process):
    """The files of the libraries that a process has loaded."""
    psapi, handle = ctypes.WinDLL("psapi"), ctypes.c_void_p(int(process._handle))
    modules, size, name = (ctypes.c_void_p * 1024)(), ctypes.c_ulong(), ctypes.create_unicode_buffer(1024)
    assert psapi.EnumProcessModules(handle, modules, ctypes.sizeof(modules), ctypes.byref(size))
    for module in filter(None, modules):
        assert psapi.GetModuleFileNameExW(handle, ctypes.c_void_p(module), name, len(name))
        yield Path(name.value)


def generate(source):
    bpy.ops.wm.read_homefile(use_empty=True)
    bpy.ops.cage.load_request(filepath=str(request))
    bpy.context.scene.cage.source = source
    assert bpy.ops.cage.generate(seed=1) == {"FINISHED"}
    assert all(obj.data.polygons for obj in parts().values()) and "door_1" in parts()


def install():
    bpy.ops.extensions.package_install_files(filepath=str(archive), repo="user_default", enable_on_install=True)
    assert ADDON in bpy.context.preferences.addons


def generate_built_in():
    generate("BUILTIN")


def use_the_bundled_cpp_runtime():
    folders = {file.name.lower(): file.parent.name for file in libraries_of(child())}
    assert folders["msvcp140.dll"] == folders["msvcp140_atomic_wait.dll"] == "msvc_runtime", folders


def animate():
    bpy.ops.cage.animate()
    bpy.context.scene.frame_set(125)
    assert abs(parts()["door_1"].rotation_axis_angle[0]) > 1.3
    bpy.context.scene.frame_set(1)


def export():
    for extension in ("glb", "fbx", "usdc", "usda", "urdf", "xml", "json"):
        for _ in range(2):  # the second replaces the first
            assert bpy.ops.cage.export(filepath=str(out / f"built_in_{extension}.{extension}")) == {"FINISHED"}


def rig():
    bpy.context.view_layer.update()
    shapes = {name: (obj.data.copy(), obj.matrix_world.copy()) for name, obj in parts().items()}
    bpy.data.batch_remove(list(bpy.data.objects))
    for number, (mesh, matrix) in enumerate(shapes.values()):
        mesh.transform(matrix)
        obj = bpy.data.objects.new(f"Cube.{number}", mesh)
        bpy.context.scene.collection.objects.link(obj)
        obj.select_set(True)
    assert bpy.ops.cage.rig() == {"FINISHED"}
    bpy.ops.cage.export(filepath=str(out / "rigged.xml"))


def generate_retrieved():
    preferences().library = str(library)
    generate("LIBRARY")
    bpy.ops.cage.export(filepath=str(out / "retrieved.json"))


def survive_a_bad_job():
    process, preferences().model = child(), str(out / "missing.safetensors")
    message = error_of(bpy.ops.cage.generate)
    assert "missing.safetensors" in message, message
    preferences().model = ""
    generate("BUILTIN")
    assert child() is process


def stay_on_the_cpu():
    bpy.context.preferences.system.use_online_access = True
    message = error_of(bpy.ops.cage.install_cuda)
    assert "Staying on the CPU" in message and "NVIDIA" in message, message


def set_up_replace_and_remove_cuda():
    shutil.copy(out / "nvcuda.dll", Path(os.environ["SYSTEMROOT"], "system32"))
    os.environ.update(PIP_NO_INDEX="1", PIP_FIND_LINKS=out.as_uri())
    folder = Path(bpy.utils.extension_path_user(ADDON))
    for _ in range(2):
        assert bpy.ops.cage.install_cuda() == {"FINISHED"}
    assert len(list(folder.glob("*cuda*"))) == 1
    generate("BUILTIN")
    assert bpy.ops.cage.remove_cuda() == {"FINISHED"} and not list(folder.glob("*cuda*"))


def report_a_missing_library():
    runtime = Path(sys.modules[ADDON].__file__).parent / "runtime"
    for file in runtime.glob("*/msvc_runtime/msvcp140_atomic_wait.dll"):
        file.unlink()
    message = error_of(bpy.ops.cage.generate)
    assert "torch_python.dll" in message, message
    assert "Traceback" in Path(message.partition("Log: ")[2]).read_text("utf-8")


def disable():
    process = child()
    bpy.ops.preferences.addon_disable(module=ADDON)
    assert process.poll() is not None


STEPS = (
    install, generate_built_in, use_the_bundled_cpp_runtime, animate, export, rig, generate_retrieved,
    survive_a_bad_job, stay_on_the_cpu, set_up_replace_and_remove_cuda, report_a_missing_library, disable,
)  # fmt: skip

try:
    for step in STEPS:
        step()
        print("passed:", step.__name__, flush=True)
    print("passed every step", flush=True)
except Exception:
    traceback.print_exc()
sys.stderr.flush()
os.kill(os.getpid(), 9)  # under Wine, bpy crashes on its way out
