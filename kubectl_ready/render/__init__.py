"""Reports as text or JSON. The only layer that escapes and colours."""
