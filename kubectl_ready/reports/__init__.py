"""Builds each command's report from the layers below."""
