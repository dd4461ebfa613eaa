"""The child process, its settings, and operators that wait for it."""
