"""Asking for a piece without a part graph: its kind, size, fronts, construction and finishes."""
