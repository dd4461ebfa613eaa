"""What a style decides."""

from dataclasses import dataclass, replace


@dataclass(frozen=True)
class Style:
    """`front` and `pull` name designs. Each palette lists body, front, top and handle materials that go together."""

    front: str
    pull: str
    palettes: tuple[str, ...]
    legs: str = "square"  # one of `legs.LEGS`
    stands_on_legs: bool = False
    radius: float = 0.0015  # of an appliance's edges, or a panel's bevel
    drawer_front: str | None = None  # where it differs from the doors'
    top: str = "flush"  # or one of `mouldings.TOPS`, which stand out over the sides
    framed: bool = False  # the sides are panels behind a face frame
    shows_hinges: bool = False  # butt hinges on inset doors, where they have room, rather than cup hinges

    @property
    def unmoulded(self) -> "Style":
        """The same, with flat sides that fill the body's box."""
        return replace(self, top=Style.top, framed=False)
