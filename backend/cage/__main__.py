"""`python -m cage`, which torchrun can start too."""

import sys

from .cli import main

if __name__ == "__main__":
    sys.exit(main())
