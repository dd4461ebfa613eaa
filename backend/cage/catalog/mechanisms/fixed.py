"""Parts that do not move."""

from ...asset.layout import Array
from ..joinery import Joiner
from ..kit import Kit
from ..labels import PANEL
from ..mechanism import Mechanism, Member
from ..sketch import Rect, Row
from .drawer import runners


class Fixed(Mechanism):
    cells = ("panel",)

    def sample(self, joiner: Joiner, area: Rect, cell: str) -> None:
        joiner.sketch.add(Row(0, PANEL, *area.box(joiner.surface, joiner.surface + joiner.thickness)))

    def serves(self, member: Member) -> bool:
        return True

    def hardware(self, kit: Kit, member: Member, room: Array | None, slot: str) -> None:
        runners(kit, member.box, room, slot)


MECHANISM = Fixed()
