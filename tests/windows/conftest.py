import pytest
import wine

import build

# Python, bpy and the numpy that this Blender comes with.
BLENDERS = {
    "4.2": ("3.11", "bpy==4.2.*", "numpy==1.24.3"),
    "4.5": ("3.11", "bpy==4.5.*", "numpy==1.26.4"),
    "5.2": ("3.13", "bpy==5.2.*", "numpy>=2.2,<2.4"),
}


def pytest_addoption(parser):
    parser.addoption("--blender", choices=BLENDERS, action="append", help="default: 4.5")


def pytest_generate_tests(metafunc):
    if "version" in metafunc.fixturenames:
        metafunc.parametrize("version", metafunc.config.getoption("blender") or ["4.5"], scope="session")


@pytest.fixture(scope="session", autouse=True)
def no_program_outlives_the_tests():
    wine.make_prefix()
    yield
    wine.shut_down()


@pytest.fixture(scope="session")
def archive(tmp_path_factory):
    """The Windows zip, as it is released."""
    return build.build("windows-x64", list(build.BLENDERS), tmp_path_factory.mktemp("dist"))


@pytest.fixture(scope="session")
def blender(version):
    return wine.blender(*BLENDERS[version])
