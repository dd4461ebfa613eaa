"""`cage schema`."""

import json
from argparse import Namespace

from ..formats.native import json_schema


def run(_options: Namespace) -> int:
    print(json.dumps(json_schema(), indent=1))
    return 0
