"""The mechanisms. Each is a module here with a `MECHANISM`; a part gets the first that serves it."""

from importlib import import_module

from ..mechanism import Mechanism, Member

_NAMES = (
    "folding",
    "tilting",
    "hinged",
    "sliding",
    "button",
    "inner_drawer",
    "drawer",
    "caster",
    "pedal",
    "lever",
    "turntable",
    "dial",
    "fixed",
)
MECHANISMS: dict[str, Mechanism] = {name: import_module(f".{name}", __name__).MECHANISM for name in _NAMES}


def mechanism_of(member: Member, own: tuple[Mechanism, ...] = ()) -> Mechanism:
    return next(mechanism for mechanism in (*own, *MECHANISMS.values()) if mechanism.serves(member))
