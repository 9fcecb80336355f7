"""A running cluster as a source. Every request that it sends is a GET."""
