"""Predicting how parts move from one static pose."""
