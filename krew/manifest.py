#!/usr/bin/env python3
"""Writes ready.yaml, the krew manifest for one version's archives."""

import argparse
import hashlib
import json
import re
import sys
from collections.abc import Sequence
from pathlib import Path
from string import Template
from urllib.parse import urlsplit

_KREW = Path(__file__).resolve().parent
_ARCHIVE = re.compile(
    r"kubectl-ready-(?P<version>\d+\.\d+\.\d+(-[0-9A-Za-z.]+)?)-(?P<os>linux|darwin|windows)-(?P<arch>\w+)\.tar\.gz"
)
_PLATFORM = """\
    - selector:
        matchLabels:
          os: {os}
          arch: {arch}
      uri: {uri}
      sha256: "{sha256}"
      bin: {program}
"""


def add_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--base-url",
        type=_web_address,
        metavar="URL",
        help="where the archives will be served; without it the manifest works only with krew's --archive",
    )
    parser.add_argument("--homepage", type=_web_address, metavar="URL", help="the project's page")
    parser.add_argument("--output", type=Path, default=_KREW.parent / "dist", metavar="DIR", help="default: dist/")


def _web_address(text: str) -> str:
    parts = urlsplit(text)
    if parts.scheme not in ("http", "https") or not parts.netloc:
        raise argparse.ArgumentTypeError(f"{text!r} is not an http or https URL")
    return text.rstrip("/")


def write(archives: Sequence[Path], output: Path, base_url: str | None, homepage: str | None) -> Path:
    versions, platforms = set(), {}
    for archive in archives:
        named = _ARCHIVE.fullmatch(archive.name)
        if not named:
            sys.exit(f"error: {archive} is not named kubectl-ready-VERSION-OS-ARCH.tar.gz")
        versions.add(named["version"])
        platforms[named["os"], named["arch"]] = _PLATFORM.format(
            os=named["os"],
            arch=named["arch"],
            uri=json.dumps(f"{base_url}/{archive.name}" if base_url else archive.resolve().as_uri()),
            sha256=hashlib.sha256(archive.read_bytes()).hexdigest(),
            program="kubectl-ready.exe" if named["os"] == "windows" else "kubectl-ready",
        )
    if len(versions) > 1:
        sys.exit(f"error: a manifest has one version, and these archives have {' and '.join(sorted(versions))}")
    if len(platforms) < len(archives):
        sys.exit("error: two of these archives are for the same platform")
    text = Template((_KREW / "ready.yaml.in").read_text(encoding="utf-8")).substitute(
        version=versions.pop(),
        homepage=f"\n  homepage: {json.dumps(homepage)}" if homepage else "",
        platforms="".join(platforms[platform] for platform in sorted(platforms)).rstrip(),
    )
    output.mkdir(parents=True, exist_ok=True)
    (output / "ready.yaml").write_bytes(text.encode())
    return output / "ready.yaml"


def main() -> None:
    parser = argparse.ArgumentParser(prog="krew/manifest.py", description=__doc__)
    parser.add_argument("archives", nargs="+", type=Path, metavar="ARCHIVE")
    add_options(parser)
    options = parser.parse_args()
    try:
        print(write(options.archives, options.output, options.base_url, options.homepage))
    except OSError as error:
        sys.exit(f"error: {error}")


if __name__ == "__main__":
    main()
