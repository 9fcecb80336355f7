"""A real control plane on loopback, and the means to stage things on it. Benchmarks use it too."""
