"""Masks what has the form of a credential in messages and logs, and leaves the rest readable."""

from __future__ import annotations

import re
from collections.abc import Callable
from functools import lru_cache

MASK = "***"
_MOST_PASSES = 8

_PASSWORD = r"(?:pass(?:wo?r?d|phrase|code)s?|[_.-]pass|pwd|[_.-]pw)"
_KEY_OWNERS = "api|app|account|access|private|secret|auth|encryption|signing|master|license|licence|subscription|shared"
_NAME = (
    rf"(?:{_PASSWORD}|token|(?:{_KEY_OWNERS})[_.-]?key(?:[_-]?(?:base|data))?|_secret"
    r"|(?:client|app|api|jwt|consumer|cookie|session|shared)[.-]?secret|client-key-data)"
)
# In Kubernetes these words mostly come before the name of an object, so what follows must look generated.
_WEAK_NAME = rf"(?:{_PASSWORD}|\bpass|tokens?|keys?|secrets?|auth|credentials?|creds|salt|signature|session(?:_?id)?)"
_PLACEHOLDER = r"VALUE|PASSWORD|TOKEN|<[\w -]+>|\.\.\.|…|\$\(\w+\)|\$\{\w+\}|\$[A-Z_]+|\*{3,}\d*"
_NOT_A_CREDENTIAL = rf"""[\\"']{{0,2}}(?:(?i:true|false|null|nil|none)|YES|NO|{_PLACEHOLDER})?[\\"']{{0,2}}[),.;:]*"""
_PROSE = (
    r"""[(\[]?(?:[a-z]+(?:[_'.-][a-z]+)*|(?:[A-Z][a-z]{2,})+|[A-Z]{1,7}|[A-Z][a-z]|\d{1,3}|[A-Za-z]+\d?:)[.,:;)\]]*"""
    r"|[a-z_]+=.*|[a-z0-9.-]*(?:/[a-z0-9._-]+)+:?|https?://.*|[\[{(]+"
)
_FAULT = r"(?i)(?:required|invalid|missing|empty|incorrect|wrong|expired|denied|unauthorized|forbidden|timeout|EOF)\W*"
_QUOTED = r"""\\"[^"\n]*"|"(?:[^"\\\n]|\\.)*"|'[^'\n]*'"""
_WRAPPING = "\\\"',.;:()[]{}"
_MIXED = r"(?=.*\d)(?=.*[A-Za-z])"
_VALUE = rf"""({_QUOTED}|["']?[^\s"']+)"""
_ISSUED = (
    r"(?:gh[pousr]_|github_pat_|gl(?:pat|rt|dt|ptt)-|gl(?:sa|c)_|xox[abeprs]-|xapp-|[sr]k_(?:live|test)_|whsec_|npm_"
    r"|dckr_pat_|hf_|dop_v1_|shpat_|pypi-AgE|AIza|GOCSPX-|AGE-SECRET-KEY-|sha256~)[\w-]{20,}"
    r"|(?:hv[sbr]|ya29|SG)\.[\w.-]{20,}|sk-(?=[\w-]{0,40}[A-Z])[\w-]{20,}|A[KS]IA[A-Z0-9]{16}|LS0tLS1CRUdJTi[\w+/=]+"
)


def looks_generated(text: str) -> bool:
    """Whether it holds a run of characters that no person would choose for a name."""
    for run in re.findall(r"[A-Za-z0-9]{8,}", text):
        words = re.findall(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])|\d+", run)
        spelled = sum(len(word) for word in words if len(word) >= 4 and word[1:].islower())
        if not run.islower() and not run.isupper() and len(words) >= 4 and spelled < 0.7 * len(run):
            return True
    return False


def _mask(match: re.Match[str]) -> str:
    """Each pattern's first group is kept, and its second is the credential."""
    value = match[2]
    if re.fullmatch(_NOT_A_CREDENTIAL, value):
        return match[0]
    quote = next((quote for quote in ('\\"', '"', "'") if value.startswith(quote) and value.endswith(quote)), "")
    return match[1] + quote + MASK + quote


def _mask_unless_prose(match: re.Match[str]) -> str:
    return match[0] if re.fullmatch(_PROSE, match[2]) else _mask(match)


def _mask_unless_fault(match: re.Match[str]) -> str:
    return match[0] if re.fullmatch(_FAULT, match[2]) else _mask(match)


def _mask_unless_folder(match: re.Match[str]) -> str:
    return match[0] if match[1].upper() == "PWD=" and re.fullmatch(r"/[a-z0-9/._-]*", match[2]) else _mask(match)


def _mask_if_generated(match: re.Match[str]) -> str:
    value = match[2].strip(_WRAPPING)
    is_no_name = re.fullmatch(rf"{_MIXED}(?:[A-Za-z0-9]{{16,}}=*|[\w-]+[!#$%^&*~][\w!#$%^&*~@+?-]*)", value)
    return _mask(match) if is_no_name or (looks_generated(value) and "://" not in value) else match[0]


def _mask_if_chosen(match: re.Match[str]) -> str:
    """A password that a person chose has letters and digits in one word, which prose and most names lack."""
    is_chosen = re.fullmatch(rf"{_MIXED}\w{{8,}}", match[2].strip(_WRAPPING))
    return _mask(match) if is_chosen else _mask_if_generated(match)


# No pattern may scan the same long run from many starting points, since logs go through here.
_PATTERNS: tuple[tuple[str, Callable[[re.Match[str]], str]], ...] = (
    # Credentials with a form of their own.
    (r"(?s)()(-----BEGIN [A-Z ]{0,20}PRIVATE KEY.*?(?:-----END [A-Z ]{0,40}-----|\Z))", _mask),
    (r"(?<![\w-])()(eyJ[\w-]{5,}\.[\w-]{5,}\.[\w-]*)", _mask),
    (rf"(?<![\w-])()({_ISSUED})", _mask),
    (r"(hooks\.slack\.com/\w+/|/api/webhooks/|/webhookb2/|api\.telegram\.org/bot)([\w/:@-]+)", _mask),
    # The user and password of an address. A password may hold any punctuation, so it runs to the last @.
    (r"""(://)(?![^\s:/@]*:\d+/(?:[a-z0-9/._-]*/)?@)([^\s:/@"]{0,80}:[^\s"]{0,256})(?=@(?!sha\d+:)[\w\[])""", _mask),
    (r"""(://)(?!git@)([^/?\s"'<>]+)(?=@(?!sha\d+:))""", _mask),
    (r"""("[a-z+]{2,20}://)([^\s:/@"]{0,80}:(?!\d+[/ ])[^"\n]{1,256})(?=@[\w.:/-]+[?"])""", _mask),
    (r"(\w:)(?!//)(\S{1,256})(?=@(?:tcp|unix)\()", _mask),
    (r"""((?<![^\s"'=])[\w.-]{1,64}:)(?!//)([^\s"]{1,256})(?=@(?!sha\d+:)[a-z0-9.-]+:\d)""", _mask),
    # HTTP headers.
    (r"""(?i)(authorization[\\"']{0,2}[:=] ?[\\"'\[]{0,3}(?:basic|bearer) +)([\w.~+/=-]+)""", _mask),
    (r"""(?i)(authorization[\\"']{0,2}[:=] ?[\\"'\[]{0,3}(?:[a-z][\w-]{1,20} +)?)([^\s"'\\\]]+)""", _mask_unless_prose),
    (r"""(?i)(authorization[\\"']{0,2}[:=] ?[\\"'\[]{0,3})([^\s"'\\\]]+)""", _mask_if_generated),
    (r"(?i)(\bbearer +)([\w.~+/-]{8,}=*)", _mask_unless_prose),
    (r"""(?i)(\bcookie[\\"']{0,2}: ?[\\"'\[]{0,3})([\w.-]+=[^\s"'\\;]+(?:; ?[\w.-]+=[^\s"'\\;]+)*)""", _mask),
    # A name and its value, as variables, queries, connection strings, JSON, YAML, XML and SQL write them.
    (rf"""(?i)((?<=[?&])[\w.-]{{0,40}}(?:{_NAME}|signature)=|[?&](?:sig|key|secret|pass|auth)=)([^\s&"']+)""", _mask),
    (rf"""(?i)((?<=;) ?(?:{_PASSWORD}|\w{{0,20}}key)=)(\{{[^}}\n]{{0,256}}\}}|[^;"'\n]{{1,256}}(?=;))""", _mask),
    (rf"""(?i)((?:\w?pwd|{_NAME})=)(?![=>]|\*\*\*[&;]){_VALUE}""", _mask_unless_folder),
    (
        rf"(\b(?:[A-Z0-9_]{{0,60}}_)?(?:SECRETS?|PASS|CREDENTIALS?|SALT|COOKIE|PAT|PIN|PSK)=|[A-Z0-9]_KEY=)(?!/[a-z]+/){_VALUE}",
        _mask,
    ),
    (rf"""(?i)({_NAME}(?:\\?["'] ?: ?| ?=> ?|\\?["'] ?=> ?| = |: ?))({_QUOTED})""", _mask),
    (rf"""(?i)({_NAME}s?\\?["'] ?: ?)(\[[^\]\n]{{1,1000}}\]|\d{{4,}})""", _mask),
    (rf"(?im)^([ \t]*[\w.-]{{0,40}}{_NAME}(?:: +| += +))(\S+)$", _mask_unless_fault),
    (rf"(?im)({_PASSWORD}(?:: ?| = ))([^\s\"',;]+)(?=[,;]? *$|[,;] | \w+[:=])", _mask_unless_fault),
    (rf"""(?i)((?:{_NAME}|(?:api|access|secret) key)(?:: +| += +)|{_PASSWORD}:)([^\s"']+)""", _mask_unless_prose),
    (r"(?m)^([ \t]*- name: \S+\n[ \t]+value: +)(\S.*)$", _mask),
    (rf"""(?i)({_WEAK_NAME}\\?["']?, ?\\?["']?value\\?["']?: ?){_VALUE}""", _mask),
    (rf"""(?i)({_NAME}\\?["'] value=)({_QUOTED})""", _mask),
    (rf"(?i)({_NAME}:\[)([^\s\]]{{1,512}})(?=\])", _mask),
    (rf"""(?i)({_NAME}(?:%3D|\\u003d))((?:(?!%26)[^\s"'\\&])+)""", _mask),
    (rf"(?i)(<[\w:-]{{0,40}}{_NAME}>)([^<\n]{{1,256}})(?=</)", _mask),
    (r"((?:IDENTIFIED (?:WITH \w+ )?BY|PASSWORD|(?i:identified by|with password)) +)('[^'\n]*')", _mask),
    # Command lines.
    (
        rf"(?i)((?<![\w-])--?[a-z-]{{0,40}}{_PASSWORD} +|-(?:require|store|key)pass +)"
        rf"(?!-|(?:is|was|or|and|flag|must|to) ){_VALUE}",
        _mask,
    ),
    (rf"(?i)((?<![\w-])--?[a-z-]{{0,40}}{_NAME} +)(?!-){_VALUE}", _mask_unless_prose),
    (r"""(\b(?:curl|etcdctl)\b[^\n]{0,200}? (?:-u ?|--user[ =])["']?[^\s:]{0,64}:)([^\s"']+)""", _mask),
    (rf"(\b(?:mysql\w*|mariadb)\b[^\n]{{0,200}}? -p|\bredis-cli\b[^\n]{{0,200}}? -a +){_VALUE}", _mask),
    (rf"(\bldap[a-z]+\b[^\n]{{0,200}}? -w +|-pass(?:in|out)? pass:){_VALUE}", _mask),
    (rf"(\b(?:sshpass|mongo\w*|(?:docker|podman|registry) login)\b[^\n]{{0,200}}? -p +){_VALUE}", _mask),
    # Anything that a person may have chosen, after a word that leaves little doubt.
    (
        rf"""(?i)((?<![/-])(?:{_NAME}|api key)[\]"']?(?: is| was)?[ \t]*(?:[-=]>|[:=\t ])[ \t]*){_VALUE}""",
        _mask_if_chosen,
    ),
    (r"""(?i)((?:auth|credentials?|creds)[:= ] ?["']?[\w.@-]{1,64}:)([^\s"']+)""", _mask_if_chosen),
    (rf"""(?i)((?:secret|auth|\bpass|credentials?|sessionid|\w[_.]key)\\?["']?(?:=|: ?)){_VALUE}""", _mask_if_chosen),
    # Anything generated that follows a word for a credential.
    (
        rf"""(?i)({_WEAK_NAME}(?: is| provided)?(?:\\?["']? ?[:=]>? ?| ))(?=\S{{8}})({_QUOTED}|[^\s"']{{8,512}})""",
        _mask_if_generated,
    ),
)
# What any match must hold, in lower case. Most text is cleared by this one quick search.
_SUSPECT = (
    r"@|pass|pw|token|key|secret|auth|bearer |cred|salt|sig[n=]|session|cookie| value: |identified |hook|telegram"
    r"|curl|etcdctl|ldap|(?:pat|pin|psk)="
    r"|mysql|mariadb|mongo|redis-cli| login|eyj|_pat_|gh[pousr]_|\bgl\w+[_-]|xox|xapp-|\b[sr]k[_-]|whsec_|npm_|hf_"
    r"|dop_v1|shpat_|pypi-|aiza|gocspx|sha256~|\bhv.\.|ya29|\bsg\.|a[ks]ia|ls0tls1"
)


@lru_cache(maxsize=1)
def _masks() -> list[tuple[re.Pattern[str], Callable[[re.Match[str]], str]]]:
    return [(re.compile(pattern), mask) for pattern, mask in _PATTERNS]


def scrub(text: str) -> str:
    """Free text with whatever has the form of a credential masked. Scrubbing it again changes nothing."""
    if not re.search(_SUSPECT, text.lower()):
        return text
    for _ in range(_MOST_PASSES):  # masking a value that held a quote can bring another into view
        before = text
        for pattern, mask in _masks():
            text = pattern.sub(mask, text)
        if text == before:
            break
    return text
