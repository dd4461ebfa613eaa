"""Meshes that fit a layout: built-in parts, and parts retrieved from a library."""
