import io
import os
import subprocess
import sys
import zipfile

import pytest

from cage.service import wire
from requests_for_tests import ALL_JOINTS


def test_messages_round_trip_and_a_cut_one_reads_as_the_end(generator):
    built = generator.generate(ALL_JOINTS)
    data = wire.encode({"item": built, "more": [1, ("bytes", None)]})
    message = wire.receive(io.BytesIO(data))
    assert message["more"] == [1, ("bytes", None)] and message["item"].asset == built.asset
    assert wire.encode(message) == data and wire.receive(io.BytesIO(data[:-1])) is None


@pytest.mark.parametrize("available", [True, False])
def test_the_cuda_folder_appears_only_when_pip_succeeds(tmp_path, available):
    """pip is pointed at a folder with a tiny wheel called torch, or with none."""
    (tmp_path / "wheels").mkdir()
    (tmp_path / ".cuda.1.partial").mkdir()
    if available:
        with zipfile.ZipFile(tmp_path / "wheels" / "torch-2.9-py3-none-any.whl", "w") as wheel:
            wheel.writestr("torch/__init__.py", "")
            wheel.writestr("torch-2.9.dist-info/METADATA", "Metadata-Version: 2.1\nName: torch\nVersion: 2.9\n")
            wheel.writestr(
                "torch-2.9.dist-info/WHEEL", "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n"
            )
            wheel.writestr("torch-2.9.dist-info/RECORD", "")
    variables = {key: value for key, value in os.environ.items() if not key.startswith("PIP_")}
    variables |= {"PIP_CONFIG_FILE": os.devnull, "PIP_NO_INDEX": "1", "PIP_FIND_LINKS": str(tmp_path / "wheels")}
    code = "from cage.service.server import serve; serve()"
    with subprocess.Popen(
        [sys.executable, "-c", code], stdin=subprocess.PIPE, stdout=subprocess.PIPE, env=variables
    ) as child:
        child.stdin.write(wire.encode({"command": "install_cuda", "arguments": {"folder": str(tmp_path / "cuda")}}))
        child.stdin.flush()
        while "progress" in (reply := wire.receive(child.stdout)):
            pass
        child.stdin.close()
        assert child.wait(5) == 0  # it leaves when the pipe closes
    assert ("done" in reply) == available == (tmp_path / "cuda" / "torch").exists()
    assert not list(tmp_path.glob(".cuda*"))
