"""Finds and reads rule files."""

from __future__ import annotations

from pathlib import Path


def config_rule_files() -> list[Path]:
    """The rule files in the user's config folder, in the order of their names."""
    from platformdirs import user_config_path

    folder = user_config_path("kubectl-ready", appauthor=False) / "rules"
    return sorted(path for pattern in ("*.yaml", "*.yml") for path in folder.glob(pattern))
