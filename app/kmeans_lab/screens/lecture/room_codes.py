"""A class's code. It is derived from the presenter's secret, so any worker can check who may steer, with no record."""

import hashlib
import re

from kmeans_core.support.language import tr
from kmeans_presets.refusal import Refusal

SYMBOLS = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"  # Crockford's base 32, which has no I, L, O or U
LENGTH = 9  # 45 bits
STRETCHING = 20_000  # so that a student, who knows the code, cannot search for a secret that gives it

_LOOKALIKES = str.maketrans("ILO", "110")


def code_of(secret: str) -> str:
    """Return the code of the class that this secret steers."""
    digest = hashlib.pbkdf2_hmac("sha256", secret.encode(), b"kmeans-lab class", STRETCHING, LENGTH)
    return "".join(SYMBOLS[byte % len(SYMBOLS)] for byte in digest)


def read_code(text: str) -> str:
    """Return the code that a student typed, in either case and with any spaces or hyphens."""
    code = re.sub(r"[\W_]", "", text[:100]).upper().translate(_LOOKALIKES)
    if len(code) != LENGTH or not set(code) <= set(SYMBOLS):
        raise Refusal(tr("A class code has {length} letters and digits. Copy it from the projector.", length=LENGTH))
    return code


def grouped(code: str) -> str:
    """Return the code in groups of three, which are easier to copy."""
    return "-".join(code[start : start + 3] for start in range(0, len(code), 3))
