"""What changed before a fault, and how to go back. Nothing here reads a source."""
