"""From a request to boxes and joints: sample, place, tidy, find faults, choose."""
