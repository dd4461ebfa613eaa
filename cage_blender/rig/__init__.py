"""Assets as Blender objects, and back."""
