"""Taps. The root's box holds the whole tap, so that `size` is what a catalogue would state."""

from ..carcass import Carcass
from ..construction import CASING
from ..kind import Kind
from ..kit import Kit
from ..taps.sketching import sample


def build(kit: Kit, carcass: Carcass) -> None:
    kit.box(carcass.box, "body")


KIND = Kind("Faucet", (0.14, 0.2, 0.25), CASING, ("steel",), build, sample, share=4, has_fronts=False)
