"""Facts read from raw text and fields. Nothing here reads a source."""
