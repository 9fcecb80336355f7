"""Finds the owner of every bundled file, and copies its licence. A file with no known owner stops the build."""

import os
import platform
import re
import shutil
import ssl
import subprocess
import sys
import sysconfig
from collections.abc import Iterable
from importlib import metadata
from pathlib import Path
from typing import NamedTuple

_LICENCE_NAME = re.compile(r"(licen[cs]e|copying|copyright|notice|authors)(?!.*\.py[ci]?$)", re.IGNORECASE)
_COMMON_LICENCE = re.compile(r"/usr/share/common-licenses/[\w.+-]*\w")
# The interpreter, and the libraries that its installers bring: those in its notices, and two in the public domain.
_PART_OF_PYTHON = re.compile(
    r"(lib)?(python|ssl|crypto|ffi|expat|mpdec|z\.|zlib|sqlite3|lzma|vcruntime|ucrtbase|api-ms-win)", re.IGNORECASE
)
_NOTICES_VERSION = "3.11"


class Component(NamedTuple):
    name: str
    version: str
    licences: tuple[Path, ...]


def write_licences(bundled: Iterable[Path], folder: Path) -> None:
    python = _python()
    packaged = _files_of_packages()
    components = {python}
    for path in map(Path.resolve, bundled):
        components.add(packaged.get(path) or (python if _is_part_of_python(path) else _system_package(path)))
        if path.name.startswith("libssl") and _is_part_of_python(path):
            components.add(_openssl())
    components.add(_package(metadata.distribution("pyinstaller")))  # the executable itself is its bootloader
    third_party = sorted(component for component in components if component.name != "kubectl-ready")
    for component in third_party:
        if not component.licences:
            sys.exit(f"error: {component.name} {component.version} would be bundled, but it has no licence file")
        (folder / component.name).mkdir(parents=True)
        for number, licence in enumerate(component.licences):
            is_name_taken = (folder / component.name / licence.name).exists()
            name = f"{licence.parent.name}-{number}-{licence.name}" if is_name_taken else licence.name
            shutil.copyfile(licence, folder / component.name / name)
    index = "".join(f"{component.name} {component.version}\n" for component in third_party)
    (folder / "INDEX").write_text(index, encoding="utf-8")


def _files_of_packages() -> dict[Path, Component]:
    owners: dict[Path, Component] = {}
    for distribution in metadata.distributions():
        files = (Path(file.locate()).resolve() for file in distribution.files or ())
        owners |= dict.fromkeys(files, _package(distribution))
    return owners


def _package(distribution: metadata.Distribution) -> Component:
    files = distribution.files or ()
    licences = (file for file in files if _LICENCE_NAME.match(file.name) or file.parts[1:2] == ("licenses",))
    name = re.sub(r"[_.]", "-", distribution.name.lower())
    return Component(name, distribution.version, tuple(Path(file.locate()) for file in licences))


def _python() -> Component:
    places = (Path(sysconfig.get_path("stdlib"), "LICENSE.txt"), Path(sys.base_prefix, "LICENSE.txt"))
    own = next((place for place in places if place.is_file()), None)
    # An installed Python does not carry the notices of the code that it incorporates, so we keep that part of its docs.
    notices = Path(__file__).with_name(f"python-{_NOTICES_VERSION}-incorporated-software.rst")
    if sysconfig.get_python_version() != _NOTICES_VERSION:
        print(f"warning: {notices.name} is for another Python than this; do not publish this build", file=sys.stderr)
    return Component("python", platform.python_version(), (own, notices) if own else ())


def _openssl() -> Component:
    """Python's notices have the licence of OpenSSL 1. Since 3.0 it is Apache-2.0, the same text as ours."""
    return Component("openssl", ssl.OPENSSL_VERSION.split()[1], (Path(__file__).resolve().parents[1] / "LICENSE",))


def _is_part_of_python(path: Path) -> bool:
    prefix = Path(sys.base_prefix).resolve()
    if path.is_relative_to(Path(sysconfig.get_path("stdlib")).resolve()) or path.is_relative_to(prefix / "DLLs"):
        return True
    # With a framework Python on macOS, PyInstaller bundles the framework's own description.
    if path == prefix / "Resources" / "Info.plist":
        return True
    # A Python under /usr shares its prefix with the system's libraries, whose packages know better.
    is_own_prefix = path.is_relative_to(prefix) and prefix != Path("/usr")
    return bool(_PART_OF_PYTHON.match(path.name)) and (is_own_prefix or os.name == "nt")


def _system_package(library: Path) -> Component:
    # Where /lib is a link to /usr/lib, dpkg knows a file by only one of its paths.
    for path in (str(library), str(library).removeprefix("/usr")):
        if found := _ask("dpkg-query", "--search", path):
            package = found.splitlines()[-1].partition(": ")[0]
            name = package.partition(":")[0]
            version = _ask("dpkg-query", "--show", "--showformat=${Version}", package)
            return Component(name, version, _debian_licences(Path("/usr/share/doc", name, "copyright")))
    if found := _ask("rpm", "--query", "--file", "--queryformat=%{NAME} %{VERSION}\n", str(library)):
        name, version = found.split()[:2]
        licences = map(Path, _ask("rpm", "--query", "--licensefiles", name).splitlines())
        return Component(name, version, tuple(filter(Path.is_file, licences)))
    sys.exit(f"error: {library} would be bundled, but no package owns it, so its licence is unknown")


def _debian_licences(summary: Path) -> tuple[Path, ...]:
    """The summary only points to the texts that many packages share."""
    if not summary.is_file():
        return ()
    shared = map(Path, sorted(set(_COMMON_LICENCE.findall(summary.read_text(encoding="utf-8", errors="replace")))))
    return (summary, *filter(Path.is_file, shared))


def _ask(*command: str) -> str:
    if not shutil.which(command[0]):
        return ""
    done = subprocess.run(command, capture_output=True, text=True)
    return "" if done.returncode else done.stdout.strip()
