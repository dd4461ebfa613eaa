"""Request files, in our format or as the CAGE authors' edge lists."""

from pathlib import Path

from ..asset.request import check_request
from ..asset.types import Asset
from ..catalog.kinds import require_generated
from ..errors import CageError, about
from ..files import read_json
from .diffuse_tree import read_graphs
from .native import from_json


def read_requests(path: Path) -> dict[str, Asset]:
    """The requests in a file, by the name of the folder that their results go to."""
    document = read_json(path)
    with about(path):
        if isinstance(document, dict) and "diffuse_tree" in document:
            graphs = read_graphs(document)
            requests = {
                path.stem if len(graphs) == 1 else f"{path.stem}_{name}": graph for name, graph in graphs.items()
            }
        else:
            requests = {path.stem: from_json(document)}
        if not requests or not path.stem.strip("."):
            raise CageError("holds no request, or has no name")
        for request in requests.values():
            require_generated(request.category)
            check_request(request)
    return requests
