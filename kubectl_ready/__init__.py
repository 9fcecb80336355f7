"""A kubectl plugin that answers "why is this not Ready?"."""

__version__ = "0.1.0"
