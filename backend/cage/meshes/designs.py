"""The names of the built-in meshes that each label can take."""

BUILTIN, LIBRARY = "builtin:", "library:"
_FRONTS = ("slab", "shaker", "raised", "glazed", "fluted", "window")
_INTERIORS = ("board", "pane", "tray", "rack", "turntable")
DESIGNS = {
    "base": ("fitted",),
    "door": (*_FRONTS, "porthole"),
    "drawer": _FRONTS,
    "tray": _INTERIORS,
    "shelf": _INTERIORS,
    "knob": ("dial", "combination", "knob"),
    "wheel": ("caster",),
    "handle": ("bar", "bow", "cup", "knob", "flush", "lever"),
    "other": ("block",),
}
