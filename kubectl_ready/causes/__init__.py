"""The walk from an object to its fault, and the ranking of what it finds."""
