"""Taps: a body, a spout and the valves that work it."""
