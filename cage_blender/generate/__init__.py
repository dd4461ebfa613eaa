"""Generating, varying and restyling."""
