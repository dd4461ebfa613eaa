"""Many seeds of many requests, on all cores, resumable."""
