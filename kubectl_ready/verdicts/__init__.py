"""One object in, its state out."""
