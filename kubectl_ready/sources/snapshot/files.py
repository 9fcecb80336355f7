"""From a path to the bytes of each file behind it. Archives are read in memory, and nothing is unpacked."""

from __future__ import annotations

import gzip
import io
import os
import sys
import tarfile
import zlib
from collections.abc import Iterator
from pathlib import PurePath
from typing import BinaryIO, NamedTuple

from kubectl_ready.model.errors import UsageError
from kubectl_ready.sources.snapshot.limits import MIB, Budget, check_expansion

STANDARD_INPUT = "-"
_DATA_SUFFIXES = (".json", ".yaml", ".yml", ".jsonl", ".ndjson")
TEXT_SUFFIX = ".txt"
_GZIP_MAGIC = b"\x1f\x8b"


class File(NamedTuple):
    name: str
    """What messages call it."""
    data: bytes
    named: bool
    """The user named it. One that was only found in a folder or an archive may be about anything."""


def read_files(path: str, recursive: bool, budget: Budget) -> Iterator[File]:
    if path != STANDARD_INPUT and os.path.isdir(path):
        for found in _walk(path, recursive, budget):
            yield File(found, _decompress(_read(found, budget), found, budget), named=False)
        return
    name = display_name(path)
    data = _decompress(_read(path, budget), name, budget)
    if data[257:262] == b"ustar" and b"\0" in data[:257]:
        yield from _members(data, name, budget)
    else:
        yield File(name, data, named=True)


def display_name(path: str) -> str:
    return "standard input" if path == STANDARD_INPUT else path


def _is_wanted(filename: str) -> bool:
    plain = filename.lower().removesuffix(".gz")
    return not plain.startswith(".") and plain.endswith((*_DATA_SUFFIXES, TEXT_SUFFIX))


def _walk(folder: str, recursive: bool, budget: Budget) -> list[str]:
    def refuse(error: OSError) -> None:
        raise UsageError(f"cannot read {error.filename}: {error.strerror}")

    found = []
    for parent, folders, filenames in os.walk(folder, onerror=refuse):
        folders[:] = [name for name in folders if recursive and not name.startswith(".")]
        for filename in filenames:
            budget.spend_file(folder)
            path = os.path.join(parent, filename)
            if _is_wanted(filename) and os.path.isfile(path):
                found.append(path)
    return sorted(found, key=_folder_order)


def _folder_order(path: str) -> tuple[str, ...]:
    return PurePath(path).parts


def _read(path: str, budget: Budget) -> bytes:
    name = display_name(path)
    try:
        if path == STANDARD_INPUT:
            return _read_stream(sys.stdin.buffer, name, budget) if sys.stdin else b""
        with open(path, "rb") as stream:
            size = os.fstat(stream.fileno()).st_size
            budget.spend_bytes(size, name)
            return stream.read(size) if size else _read_stream(stream, name, budget)  # a pipe has no size
    except OSError as error:
        raise UsageError(f"cannot read {name}: {error.strerror}") from None


def _read_stream(stream: BinaryIO, name: str, budget: Budget) -> bytes:
    whole = io.BytesIO()
    while chunk := stream.read(MIB):
        budget.spend_bytes(len(chunk), name)
        whole.write(chunk)
    return whole.getvalue()


def _decompress(data: bytes, name: str, budget: Budget) -> bytes:
    if not data.startswith(_GZIP_MAGIC):
        return data
    packed, expanded = io.BytesIO(data), io.BytesIO()
    try:
        with gzip.GzipFile(fileobj=packed) as stream:
            while chunk := stream.read(MIB):
                budget.spend_bytes(len(chunk), name)
                expanded.write(chunk)
                check_expansion(packed.tell(), expanded.tell(), name)
    except (OSError, EOFError, zlib.error):
        raise UsageError(f"{name}: the gzip data is damaged or cut short") from None
    return expanded.getvalue()


def _members(data: bytes, name: str, budget: Budget) -> Iterator[File]:
    try:
        with tarfile.open(fileobj=io.BytesIO(data), mode="r:") as archive:
            wanted = []
            for member in archive:
                budget.spend_file(name)
                if _is_wanted_member(member):
                    wanted.append(member)
            # tarfile takes a missing or damaged header for the end, which would lose files silently.
            if data[archive.offset : archive.offset + tarfile.BLOCKSIZE] != bytes(tarfile.BLOCKSIZE):
                raise tarfile.ReadError
            for member in sorted(wanted, key=lambda member: _folder_order(member.name)):
                inner = f"{name}/{member.name.removeprefix('./')}"
                content = data[member.offset_data : member.offset_data + member.size]
                yield File(inner, _decompress(content, inner, budget), named=False)
    except (tarfile.TarError, ValueError, OverflowError, RecursionError):
        raise UsageError(f"{name}: the tar archive is damaged or cut short") from None


def _is_wanted_member(member: tarfile.TarInfo) -> bool:
    path = PurePath(member.name)
    hidden = any(part.startswith(".") and part != ".." for part in path.parent.parts)
    return member.isfile() and not member.issparse() and not hidden and _is_wanted(path.name)
