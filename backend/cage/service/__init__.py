"""The child process that Blender talks to, and their messages."""
