"""What is wrong with the fronts, said in the panel before Generate is pressed."""

import json
from functools import lru_cache
from typing import Any

from cage.asset.request import check_request, resolve
from cage.catalog.outfit import outfitted
from cage.errors import CageError

from ..documents import parse
from ..graph import tree


def problem_with(graph: Any) -> str:
    try:
        return _problem(json.dumps(tree.document(graph) | {"units": "m"}))
    except CageError as error:
        return str(error)


@lru_cache(1)
def _problem(text: str) -> str:
    try:
        check_request(request := parse(text))
        check_request(outfitted(resolve(request, 0)))
    except CageError as error:
        return str(error)
    return ""
