"""Relations between objects, and the one traversal that follows them. The only part that reads a source."""
