"""Each rule looks at one object and returns candidates and edges. None follows an edge."""
