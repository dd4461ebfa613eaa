"""Doors and windows: leaves that hang or slide in a frame."""
