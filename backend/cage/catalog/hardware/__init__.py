"""Hinges, runners, tracks, stays and shelf supports. They are for the eye: none has a collider."""
