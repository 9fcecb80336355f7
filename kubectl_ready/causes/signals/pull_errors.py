"""What a runtime's error says about an image that it could not pull."""

from __future__ import annotations

import re

from kubectl_ready.causes.codes import Code

# The first that matches wins: a registry that refuses also says that the repository may not exist.
_DIAGNOSES = (
    (r"SignatureValidationFailed|signature", Code.IMAGE_PULL_FAILED, "the node's signature policy rejects it"),
    (r"invalid reference format|couldn't parse image|InvalidImageName", Code.INVALID_IMAGE_NAME, "its name is invalid"),
    (r"toomanyrequests|too many requests|rate limit", Code.IMAGE_PULL_RATE_LIMITED, "the registry's rate limit is hit"),
    (
        r"no match for platform|no matching manifest|no image found in .*(index|list) for",
        Code.IMAGE_PLATFORM_MISMATCH,
        "it has no build for the node's platform",
    ),
    (r"x509", Code.REGISTRY_UNREACHABLE, "the node does not trust the registry's certificate"),
    (
        r"no such host|i/o timeout|connection (refused|reset)|tls[: ]|unreachable|RegistryUnavailable"
        r"|deadline exceeded|no route|server misbehaving|gave HTTP response|\b50[234] ",
        Code.REGISTRY_UNREACHABLE,
        "the node cannot reach the registry",
    ),
    (
        r"unauthori[sz]ed|denied|forbidden|authentication required|no basic auth|authorization failed|\b40[13] ",
        Code.IMAGE_PULL_DENIED,
        "the registry denied access",
    ),
    (r"not ?found|manifest unknown|name unknown", Code.IMAGE_NOT_FOUND, "that tag was not found in the registry"),
)


def registry_answer(message: str) -> str:
    """Without what CRI-O adds about mirrors and about trying the image as an artifact."""
    return re.sub(r"\(Mirrors also failed: \[.*\]\): |; artifact err: .*", "", message, flags=re.S)


def pull_failure(message: str, image: str) -> tuple[Code, str]:
    answer = registry_answer(message).replace(image or "\0", "IMAGE")
    # The kubelet tries each credential and joins the errors. One that got in and found nothing outranks a refusal.
    if (
        re.search(r"\[.*(code = NotFound|IMAGE: not found|manifest unknown).*\]", answer, re.S)
        and "platform" not in answer
    ):
        return _DIAGNOSES[-1][1:]
    found = ((code, why) for pattern, code, why in _DIAGNOSES if re.search(pattern, answer, re.I))
    return next(found, (Code.IMAGE_PULL_FAILED, ""))
