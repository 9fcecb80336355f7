"""Resource quantities such as 250m and 1Gi."""

from __future__ import annotations

import re

_QUANTITY = re.compile(r"([+-]?(?:\d{1,30}(?:\.\d{0,30})?|\.\d{1,30})(?:[eE][+-]?\d{1,2})?)([numkMGTPE]|[KMGTPE]i)?")
_DECIMAL = {"n": 1e-9, "u": 1e-6, "m": 1e-3, "k": 1e3, "M": 1e6, "G": 1e9, "T": 1e12, "P": 1e15, "E": 1e18}
_BINARY = {f"{letter}i": 1024.0 ** (power + 1) for power, letter in enumerate("KMGTPE")}


def parse_quantity(value: object) -> float | None:
    match = _QUANTITY.fullmatch(str(value)) if isinstance(value, str | int | float) else None
    return float(match[1]) * (_DECIMAL.get(match[2]) or _BINARY.get(match[2], 1)) if match else None


def format_quantity(resource: str, amount: float) -> str:
    if resource.endswith("cpu"):
        millis = round(amount * 1000)
        return f"{millis}m" if millis % 1000 else str(millis // 1000)
    if resource.endswith(("memory", "storage")) or "hugepages" in resource:
        for suffix in ("Ti", "Gi"):
            if amount and amount % _BINARY[suffix] == 0:
                return f"{amount / _BINARY[suffix]:.0f}{suffix}"
        return f"{amount / _BINARY['Mi']:.0f}Mi"
    return f"{amount:g}"
