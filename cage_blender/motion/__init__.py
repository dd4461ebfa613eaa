"""Joint controls and animation."""
