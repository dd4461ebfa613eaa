"""Taps. The root's box holds the whole tap, so that `size` is what a catalogue would state."""

from ...asset.types import NONE, Asset, Construction, Joint, Part, Vec3
from ..construction import Casework
from ..kind import Kind
from ..labels import BASE, BUTTON, HANDLE, KNOB, LEVER, SPOUT, Label
from ..taps import parts
from ..taps.body import build
from ..taps.fit import fit
from ..taps.mechanisms import MECHANISMS
from ..taps.sketching import sample


def _preset(size: Vec3, spout: str, valve: Label, joint: Joint, is_pair: bool = False) -> Asset:
    spouted = (Part("body", label=BASE.name), Part(SPOUT.name, "body", SPOUT.name, joint=Joint(spout)))
    names = ["hot", "cold"] if is_pair else [valve.name]
    return Asset("Faucet", size, (*spouted, *(Part(name, "body", valve.name, joint=joint) for name in names)))


_PRESETS = {
    "Mixer Tap": _preset((0.056, 0.17, 0.165), "fixed", LEVER, Joint("revolute", (-1, 0, 0))),
    "Kitchen Tap": _preset((0.1, 0.24, 0.38), "revolute", LEVER, Joint("revolute", (1, 0, 0))),
    "Two-Handle Tap": _preset((0.24, 0.18, 0.2), "revolute", KNOB, Joint("continuous", (0, 0, 1)), is_pair=True),
    "Bridge Tap": _preset((0.33, 0.24, 0.36), "revolute", LEVER, Joint("revolute"), is_pair=True),
    "Wall Tap": _preset((0.24, 0.2, 0.08), "fixed", KNOB, Joint("continuous", (0, -1, 0)), is_pair=True),
    "Pillar Tap": _preset((0.062, 0.135, 0.145), "fixed", KNOB, Joint("screw", (0, 0, 1))),
}

KIND = Kind(
    "Faucet",
    size=(0.12, 0.2, 0.22),
    construction=Casework(of_boards=False, mechanisms=MECHANISMS),
    styles=("minimal", "minimal", "angular", "heritage"),
    build=build,
    sample=sample,
    share=4,
    presets=_PRESETS,
    supports=(NONE,),
    usual=Construction(support=NONE),
    limits=((0.045, 0.1, 0.06), (0.42, 0.3, 0.5)),
    gripped=(),
    has_fronts=False,
    fit=fit,
    parts={SPOUT: parts.spout, **dict.fromkeys((LEVER, KNOB, HANDLE, BUTTON), parts.valve)},
)
