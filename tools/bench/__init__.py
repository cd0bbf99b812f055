"""`make bench`: midp beside its peers, as ratios from one run."""
