"""The measures of the paper, and ours."""
