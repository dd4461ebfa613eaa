"""Parts that do not move."""

from ...asset.layout import Array
from ..kit import Kit
from ..mechanism import Mechanism, Member
from .drawer import runners


class Fixed(Mechanism):
    def serves(self, member: Member) -> bool:
        return True

    def hardware(self, kit: Kit, member: Member, room: Array | None, slot: str) -> None:
        runners(kit, member.box, room, slot)


MECHANISM = Fixed()
