"""Pins from scene objects."""
