"""Undoes what shells, editors and terminals do to kubectl's output. Every line keeps its number."""

from __future__ import annotations

import re

from kubectl_ready.model.errors import UsageError

HOW_TO_SAVE = "save the objects with `kubectl get all,events -o yaml`, naming any other kinds that matter"

_BOM = "\ufeff"
# What shells and editors save in. Among all the encodings that there are, a short file would be misjudged.
_ENCODINGS = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252")
_FAILURE = r"Error from server|error: |Unable to connect to the server|The connection to the server "
_CHATTER = (
    r"(?:\x1b\[[\d;]*m)?(?:Warning|WARNING):|[IWEF]\d{4} \d\d:\d\d:\d\d|No resources found|Flag --|"
    r"Cluster info dumped|```|//|(?:\S{0,80}[$%>#] |\[[^\]\n]{1,80}\][$#] |PS [^\n>]{1,120}> )?(?:kubectl|oc) |"
    r"[\w.-]{1,40}@[\w.-]{1,80}:\S{0,120}[$#] ?(?=\n|\Z)"
)
# The patterns begin with the newline before a line, which is far quicker to search for than ^.
_NOISE_LINE = re.compile(rf"\n(?=[^\s{{}}])(?:({_FAILURE})|{_CHATTER})[^\n]*")
_DATA_LINE = re.compile(r"""\n[ \t]*(?:[{\[]|---|- |["']?[a-z][A-Za-z]*["']?:\s)""")
_LINE_LAYOUT = re.compile(r"""^[ \xa0-]*(?:[\w./"-]{1,300}:[ \xa0]*)?""", re.MULTILINE)
_TABLE = re.compile(r"\s*(?:NAMESPACE|NAME|LAST SEEN|EVENT)[ \t]+[A-Z]{3}")
_DESCRIPTION = re.compile(r"\s*Name:[ \t]+\S")


class Malformed(UsageError):
    """The problem is put in our own words: what the file says there could be a secret."""

    def __init__(self, name: str, line: int | None, problem: str) -> None:
        super().__init__(f"{name}, line {line}: {problem}" if line else f"{name}: {problem}")


def decode(data: bytes) -> str:
    """Text with Unix line ends. A damaged byte becomes U+FFFD, and does not cost the file."""
    import chardet

    encoding = chardet.detect(data, max_bytes=len(data) + 1, include_encodings=_ENCODINGS, no_match_encoding="utf-8")
    text = data.decode(encoding["encoding"] or "utf-8", errors="replace")
    if "\r" in text:
        text = text.replace("\r\n", "\n") if "\n" in text else text.replace("\r", "\n")
    if "\xa0" in text:  # chat tools and web pages keep indentation with no-break spaces
        text = _LINE_LAYOUT.sub(lambda layout: layout[0].replace("\xa0", " "), text)
    return text.removeprefix(_BOM).replace("\n" + _BOM, "\n")  # files joined by cat have a mark each


def without_noise(text: str) -> tuple[str, int | None]:
    """Blanks kubectl's own messages. With the text comes the number of the first line that reports a failure."""
    text = "\n" + text
    noise = list(_NOISE_LINE.finditer(text))
    if not noise:
        return text[1:], None
    failure = next((text.count("\n", 0, line.end()) for line in noise if line[1]), None)
    leads = not text[: noise[0].start()].strip()
    text = _NOISE_LINE.sub("\n", text)
    # A warning may run over several lines.
    if leads and not _DESCRIPTION.match(text) and (data := _DATA_LINE.search(text)):
        text = "\n" * text.count("\n", 0, data.start()) + text[data.start() :]
    return text[1:], failure


def refuse_other_formats(text: str, name: str) -> None:
    if _TABLE.match(text):
        raise UsageError(f"{name} is a table, which leaves out the status; run `kubectl get` again with `-o yaml`")
    if _DESCRIPTION.match(text):
        raise UsageError(f"{name} is `kubectl describe` output, which cannot be read back; {HOW_TO_SAVE}")
    if "\0" in text[:512]:
        raise UsageError(f"{name} is not JSON, YAML or an archive of them")
