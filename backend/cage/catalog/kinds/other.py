"""Rigged and prepared objects that are of no kind of ours."""

from ..kind import Kind
from . import cabinet

KIND = Kind("Other", (0.5, 0.5, 0.5), cabinet.KIND.construction, ("steel", "enamel"), cabinet.build)
