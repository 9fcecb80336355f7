"""Verdicts for the kinds that Kubernetes itself serves."""
