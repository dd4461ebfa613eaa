"""The part graph in the scene."""
