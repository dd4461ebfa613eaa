"""The diffusion model: the only package that imports torch."""

from pathlib import Path

SHIPPED = Path(__file__).with_name("model.safetensors")
