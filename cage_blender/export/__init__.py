"""Export, and marking as an asset."""
