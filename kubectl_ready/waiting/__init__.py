"""Decides when a wait is over. Only `waiter`, `planning` and `looking` read a source."""
