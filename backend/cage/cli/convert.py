"""`cage convert`."""

from argparse import Namespace

from ..files import require_new
from ..model.convert import convert
from ..model.store import save_model


def run(options: Namespace) -> int:
    require_new(options.out)
    save_model(options.out, convert(options.checkpoint, options.heads))
    print(options.out)
    return 0
