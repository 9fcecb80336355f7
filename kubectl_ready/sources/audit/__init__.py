"""API server audit logs and exported events, read as streams."""
