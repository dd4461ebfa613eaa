"""Readers and writers of files and libraries."""
