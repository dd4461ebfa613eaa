"""Readers of other formats and of libraries."""
