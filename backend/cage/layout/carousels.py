"""Trays that spin, one above the other."""

from ..asset.faces import ACROSS, INWARD, UP
from .draft import Draft


def stack_trays(draft: Draft) -> None:
    """The round trays of one cupboard share a pole, a width and a rim, unless some stand side by side."""
    for bay in draft.structure.bays:
        trays = [draft.tiles[index] for index in bay.contents if draft.mechanisms[index].circular]
        if len(trays) < 2 or any(one.shared(other, UP) > 0 for one in trays for other in trays if one is not other):
            continue
        model = min(trays, key=lambda tile: (not tile.held, tile.size(ACROSS)))
        rim = min(tile.size(UP) for tile in trays)
        for tile in trays:
            for axis in (ACROSS, INWARD):
                tile.span(axis, model.box[0][axis], model.box[1][axis])
            tile.span(UP, tile.box[0][UP], tile.box[0][UP] + rim)
