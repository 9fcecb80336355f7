"""How conditions changed, and the write behind each change."""
