"""Pedals on a carcass: in a row near the floor, under its fronts."""

from ..asset.faces import ACROSS, INWARD, UP, Face
from ..catalog.labels import FRONTS
from ..catalog.mechanisms.pedal import ARM, HEIGHT, REACHES, THICKNESS
from .draft import Draft
from .pack import Tile

_WIDTH, _WIDTH_SHARE, _HEADROOM, _DEPTH_SHARE = 0.16, 0.5, 0.008, 0.25


def arrange_pedals(draft: Draft, face: Face, pedals: list[Tile], fronts: list[Tile]) -> None:
    """Free fronts that reach lower end above them, so that they open over the treads."""
    (left, near, floor), (right, far, _) = draft.body(face)
    pitch, top = (right - left) / len(pedals), floor + HEIGHT + THICKNESS
    surface = min([near, *(tile.box[0][INWARD] for tile in fronts)])
    for number, tile in enumerate(pedals):
        tile.centre_on(ACROSS, left + (number + 0.5) * pitch, min(_WIDTH, _WIDTH_SHARE * pitch))
        tile.span(INWARD, surface - REACHES[1], near + min(ARM, _DEPTH_SHARE * (far - near)))
        tile.span(UP, top - THICKNESS, top)
    for tile in fronts:
        if draft.role(tile) in FRONTS and tile.box[0][UP] < top + _HEADROOM < tile.centre(UP):
            tile.put(0, UP, top + _HEADROOM)
