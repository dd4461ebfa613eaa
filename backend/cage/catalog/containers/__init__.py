"""Bins, boxes and laptops: a shell with lids on top. Their layouts are made exact and built here."""
