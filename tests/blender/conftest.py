import os

import bpy  # isort: skip  (it makes addon_utils importable)
import addon_utils
import pytest


def _raise(error):
    raise error


@pytest.fixture(scope="session")
def enabled(tmp_path_factory):
    os.environ["BLENDER_USER_DATAFILES"] = str(tmp_path_factory.mktemp("blender"))  # the backend's logs go there
    addon_utils.enable("cage_blender", default_set=True, handle_error=_raise)
    yield
    addon_utils.disable("cage_blender", default_set=True, handle_error=_raise)


@pytest.fixture
def preferences(enabled):
    bpy.ops.wm.read_homefile(use_empty=True)
    settings = bpy.context.preferences.addons["cage_blender"].preferences
    yield settings
    settings.library = settings.python = settings.model = settings.source = ""


@pytest.fixture
def make(preferences, write):
    """Generates a request, given as JSON or as a preset's name, and gives the rig's root."""

    def generate(request="Cabinet", seed=0):
        if isinstance(request, str):
            bpy.ops.cage.preset(name=request)
        else:
            bpy.ops.cage.load_request(filepath=str(write(request)))
        assert bpy.ops.cage.generate(seed=seed) == {"FINISHED"}
        return bpy.context.scene.cage.target

    return generate
