"""Parts and bodies from a library, fitted to a layout."""
