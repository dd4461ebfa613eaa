"""Our own asset JSON."""

from ..asset.schema import dumps
from .scene import Scene


def write(scene: Scene) -> bytes:
    return dumps(scene.asset).encode()
