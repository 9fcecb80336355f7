"""Pairs a fault with the change that came before it, and with the way back."""
