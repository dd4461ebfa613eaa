"""Where an asset came from. These are dictionaries, so that keys which a user adds are kept."""

from typing import Annotated, Any, TypedDict


class Conflict(TypedDict):
    """Pins that were kept although they contradict each other."""

    parts: list[str]
    reason: str


class JointGuess(TypedDict):
    """A joint in the pose in which its part was found. `closed` and `open` count from there."""

    summary: str
    confidence: float
    label: str
    type: str
    direction: list[float]
    origin: list[float]
    closed: float
    open: float


class Guesses(TypedDict):
    """What rigging found for one part: its likeliest joints, best first, and which of them is in use."""

    parent: str | None
    chosen: int
    joints: list[JointGuess]


class Provenance(TypedDict, total=False):
    """How a result was made."""

    request: Annotated[dict[str, Any], "The request, as it was given"]
    seed: int
    model: Annotated[str, "The hash of the model file"]
    terms: Annotated[list[str] | None, "The conditions of the data that the model was trained on"]
    raw: Annotated[bool, "The network's layout, without tidying"]
    conflicts: list[Conflict]
    notes: list[str]
    guesses: Annotated[dict[str, Guesses], "From rigging, by part"]
