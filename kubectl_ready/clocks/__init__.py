"""How far each clock is from the API server's."""
