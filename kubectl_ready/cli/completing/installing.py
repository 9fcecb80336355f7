"""The completion scripts, and the places where kubectl and each shell look for them."""

from __future__ import annotations

import hashlib
import os
import shlex
import shutil
import tempfile
from enum import Enum
from pathlib import Path

from kubectl_ready.model.errors import UsageError


class Host(str, Enum):
    """What runs a script."""

    KUBECTL = "kubectl"
    BASH = "bash"
    ZSH = "zsh"
    FISH = "fish"


_FILE_NAMES = {
    Host.KUBECTL: "kubectl_complete-ready",
    Host.BASH: "kubectl-ready.bash",
    Host.ZSH: "_kubectl-ready",
    Host.FISH: "kubectl-ready.fish",
}
_SEAL = b"# Installed by `kubectl ready completion`, which replaces it only while the lines above have the sha256 "


def script(host: Host) -> str:
    return (Path(__file__).with_name("scripts") / _FILE_NAMES[host]).read_text(encoding="utf-8")


def install(host: Host, folder: Path | None) -> Path:
    path = (folder or _usual_folder(host)).absolute() / _FILE_NAMES[host]
    content = script(host).encode()
    if os.path.lexists(path):
        found = path.read_bytes() if path.is_file() else b""
        if found == content and (host is not Host.KUBECTL or os.access(path, os.X_OK)):
            return path  # a copy or a link that the user made
        if path.is_symlink() or found != _sealed(found.rpartition(_SEAL)[0]):
            raise UsageError(f"{path} was not written by this command, or was changed since; move it away or use --dir")
    path.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=path.parent, prefix=".kubectl-ready-") as scratch:
        draft = Path(scratch, path.name)
        draft.write_bytes(_sealed(content))
        draft.chmod(0o755 if host is Host.KUBECTL else 0o644)
        draft.replace(path)
    return path


def next_step(host: Host, path: Path) -> str:
    """What is left to the user, whose start-up files are never edited."""
    folder = shlex.quote(str(path.parent))
    if host is Host.KUBECTL:
        reach = "" if shutil.which(path.name) else f"Add {folder} to PATH. "
        return f"{reach}It works wherever kubectl's own completion does (see `kubectl completion --help`)."
    if host is Host.ZSH:
        return f"Put `fpath=({folder} $fpath)` before `compinit` in ~/.zshrc, then start a new shell."
    is_found = path.parent == _usual_folder(host)
    by_hand = f"`source {shlex.quote(str(path))}` in the shell's start-up file"
    if host is Host.BASH and is_found:
        return f"New shells load it if bash-completion is installed. Without that, put {by_hand}."
    return "New shells load it." if is_found else f"Unless {host.value} looks in that folder, put {by_hand}."


def _sealed(content: bytes) -> bytes:
    return content + _SEAL + hashlib.sha256(content).hexdigest().encode() + b"\n"


def _usual_folder(host: Host) -> Path:
    if host is Host.KUBECTL:
        # Beside the plugin is known to be on PATH. With krew, that is its bin folder, which outlasts upgrades.
        plugin = shutil.which("kubectl-ready")
        is_writable = plugin and os.access(Path(plugin).parent, os.W_OK)
        return Path(plugin).parent if plugin and is_writable else Path.home() / ".local" / "bin"
    if host is Host.FISH:
        return _folder_in("XDG_CONFIG_HOME", Path.home() / ".config") / "fish" / "completions"
    data = _folder_in("XDG_DATA_HOME", Path.home() / ".local" / "share")
    if host is Host.ZSH:
        return data / "zsh" / "site-functions"
    return _folder_in("BASH_COMPLETION_USER_DIR", data / "bash-completion") / "completions"


def _folder_in(variable: str, default: Path) -> Path:
    first = Path(os.environ.get(variable, "").partition(os.pathsep)[0])
    return first if first.is_absolute() else default
