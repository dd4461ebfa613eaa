import io
import subprocess
import sys
from dataclasses import replace

import pytest

from cage import CageError
from cage.service import boot, cards, cuda_setup, failures, wheels, wire
from requests_for_tests import ALL_JOINTS


def test_messages_round_trip_and_a_cut_one_reads_as_the_end(generator):
    built = generator.generate(ALL_JOINTS)
    data = wire.encode({"item": built, "more": [1, ("bytes", None)]})
    message = wire.receive(io.BytesIO(data))
    assert message["more"] == [1, ("bytes", None)] and message["item"].asset == built.asset
    assert wire.encode(message) == data and wire.receive(io.BytesIO(data[:-1])) is None


def test_bad_jobs_get_errors_and_the_child_goes_on_until_its_pipe_closes():
    def job(command, **arguments):
        return wire.encode({"command": command, "arguments": arguments, "settings": ["", "", "cpu"]})

    bad = {
        job("dress", asset=replace(ALL_JOINTS, category="Sofa")): "Sofa",
        b'[[], ["Unknown"]]\n': "KeyError: 'Unknown'",
        b"[[], {}]\n": "KeyError: 'command'",
        job("dance"): "KeyError: 'dance'",
        job("dress", colour="red"): "TypeError",
    }
    with subprocess.Popen(
        [sys.executable, "-P", boot.__file__], stdin=subprocess.PIPE, stdout=subprocess.PIPE
    ) as child:
        child.stdin.write(b"".join(bad) + job("generate", request=ALL_JOINTS, seeds=[]))
        child.stdin.flush()
        for words in bad.values():
            assert words in wire.receive(child.stdout)["error"]
        assert wire.receive(child.stdout) == {"done": True}
        child.stdin.close()
        assert child.wait(5) == 0


def test_a_crash_on_windows_is_named(tmp_path):
    assert "access violation (0xC0000005)" in failures.of_exit(3221225477, tmp_path / "log")


@pytest.mark.parametrize(
    ("name", "capability", "cuda", "outcome"),
    [
        ("GTX 780", (3, 5), 11, "too old"),
        ("GTX 970", (5, 2), 12, "cu126"),
        ("GTX 1080", (6, 1), 13, "cu126"),
        ("GTX 1080", (6, 1), 11, "driver 525"),
        ("Titan V", (7, 0), 13, "cu126"),
        ("RTX 2060", (7, 5), 13, "cu130"),
        ("RTX 4090", (8, 9), 12, "cu126"),
        ("RTX 4090", (8, 9), 14, "cu130"),
        ("RTX 5090", (12, 0), 12, "driver 580"),
        ("RTX 5090", (12, 0), 13, "cu130"),
        ("card of the future", (13, 0), 14, "too new"),
    ],
)
def test_the_build_suits_the_card_and_its_driver(name, capability, cuda, outcome):
    card = cards.Card(name, capability, cuda)
    if outcome.startswith("cu"):
        assert cards.choose_build(card).tag == outcome
    else:
        with pytest.raises(CageError, match=f"{name} .*{outcome}"):
            cards.choose_build(card)


def test_the_builds_agree_with_torchs_own_table():
    import torch

    assert torch.__version__.partition("+")[0] == wheels.TORCH
    for build in cards.BUILDS:
        codes = torch.cuda.PYTORCH_RELEASES_CODE_CC[f"{build.cuda}.{build.tag[-1]}"]["x86_64"]
        assert (build.oldest, build.beyond) == (divmod(min(codes), 10), (max(codes) // 10 + 1, 0))


@pytest.mark.parametrize(("platform", "build"), [("win32", 0), ("win32", 1), ("linux", 1)])
def test_builds_that_pypi_lacks_come_from_pytorchs_index(platform, build):
    tag = cards.BUILDS[build].tag
    wanted = [f"torch=={wheels.TORCH}+{tag}", "--index-url", f"https://download.pytorch.org/whl/{tag}"]
    assert cuda_setup.requirement(cards.BUILDS[build], platform) == wanted
