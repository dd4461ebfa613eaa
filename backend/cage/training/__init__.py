"""Training: the corpus, its batches, the loop and the log."""
