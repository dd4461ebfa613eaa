"""Built-in push buttons. `box` is the cap, in the frame of the face."""

from collections.abc import Callable

from ...asset.boxes import round_box
from ...asset.faces import ACROSS, INWARD, UP
from ...asset.layout import Array
from ..kit import Kit
from .fittings import Mount

_DISHED = ((0, 0.2), (0.62, 0.14), (0.8, 0), (0.92, 0.06), (1, 0.3), (1, 1), (0, 1))
_ROUNDISH = 1.1  # a longer button is a key
_KEY_BEVEL = 0.3  # of its depth


def button(kit: Kit, box: Array, mount: Mount) -> None:
    """Round, with a hollow for the fingertip."""
    kit.turned(round_box(box), INWARD, _DISHED, "handle", 16)


def key(kit: Kit, box: Array, mount: Mount) -> None:
    kit.box(box, "handle", _KEY_BEVEL * (box[1] - box[0]).min())


BUTTONS: dict[str, Callable[[Kit, Array, Mount], None]] = {design.__name__: design for design in (button, key)}


def button_design(box: Array) -> str:
    short, long = sorted((box[1] - box[0])[[ACROSS, UP]])
    return "button" if long < _ROUNDISH * short else "key"
