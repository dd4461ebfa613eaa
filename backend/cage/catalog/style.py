"""What a style decides."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Style:
    """`front` and `pull` name designs. Each palette lists body, front, top and handle materials that go together."""

    front: str
    pull: str
    palettes: tuple[str, ...]
    legs: str = "square"  # or round
    stands_on_legs: bool = False
    radius: float = 0.0015  # of an appliance's edges, or a panel's bevel
    drawer_front: str | None = None  # where it differs from the doors'
