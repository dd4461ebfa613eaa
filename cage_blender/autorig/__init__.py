"""Rigging the objects of the user."""
