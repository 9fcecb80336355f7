"""Keeps credentials out of what is printed or stored.

Text that must stay readable loses whatever has the form of a credential. A stored object is treated the other way
round: it keeps only the strings that are known to be harmless.
"""

from kubectl_ready.model.redaction.messages import MASK, scrub
from kubectl_ready.model.redaction.settings import is_plainly_harmless
from kubectl_ready.model.redaction.shown_objects import for_display
from kubectl_ready.model.redaction.stored_objects import Redactor, is_hidden, redact, redact_field

__all__ = ["MASK", "Redactor", "for_display", "is_hidden", "is_plainly_harmless", "redact", "redact_field", "scrub"]
