"""One read-only interface over a live cluster and over snapshots."""
