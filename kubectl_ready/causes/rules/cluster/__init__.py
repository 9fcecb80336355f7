"""Faults in what all workloads share: nodes, storage, admission, APIs and deletion."""
