"""From bytes to text, and from typographic signs to one plain spelling."""

import codecs
import unicodedata
from collections.abc import Iterable, Iterator
from itertools import chain

# A number that counts nothing: a date, a time of day, a version or a fraction.
FIGURE = (
    r"[0-9]{4}-[0-9]{2}-[0-9]{2}|[0-9]{1,2}/[0-9]{1,2}/[0-9]{4}|(?<![0-9])[0-9]{1,2}(?::[0-9]{2})+"
    r"|(?<![0-9])[0-9]++(?:\.[0-9]++){2,}|(?<![0-9])[0-9]++\.0*+[1-9][0-9]*+(?:e-[0-9]+)?"
)
THOUSANDS = r"(?<![0-9])[1-9][0-9]{0,2}(?:(?:,[0-9]{3})+|(?:\.[0-9]{3})+)"

_SPELLINGS = {
    **dict.fromkeys(range(0x2500, 0x2580), "+"),
    **dict.fromkeys(map(ord, "│┃║┆┇┊┋╎╏¦"), "|"),
    **dict.fromkeys(map(ord, "─━═┄┅┈┉╌╍−–—‐‒"), "-"),
    **dict.fromkeys(map(ord, "“”„«»‘’"), '"'),
    **dict.fromkeys(map(ord, "\ufeff\u200b\u200e\u200f\ufe0e\ufe0f"), ""),
    **dict.fromkeys(map(ord, "\u2028\u2029\x85"), "\n"),
    **dict.fromkeys(range(0xD800, 0xE000), "\ufffd"),
    ord("→"): "->",
    ord("、"): ",",
}
# Decoding leaves each byte that is no Unicode as a surrogate. These are their signs in Windows.
_SPELLINGS |= {
    0xDC00 + byte: bytes([byte]).decode("cp1252", "replace").translate(_SPELLINGS)
    for byte in range(0x80, 0x100)
}


def decoded(head: bytes, rest: Iterable[bytes] = ()) -> Iterator[str]:
    """The text of a file, in parts. Its first bytes show whether it is UTF-8, UTF-16 or UTF-32."""
    from json import detect_encoding

    return codecs.iterdecode(chain([head], rest), detect_encoding(head), "surrogateescape")


def plain_spelling(text: str) -> str:
    """Typographic quotes, dashes, frames, spaces and digits as their ASCII fellows."""
    return text if text.isascii() else unicodedata.normalize("NFKC", text.translate(_SPELLINGS))


def quoted(text: str, longest: int = 40) -> str:
    """The start of the user's text, fit for one line of a message."""
    start = " ".join(text[: 5 * longest].split())
    safe = "".join(mark if mark.isprintable() else ascii(mark)[1:-1] for mark in start[:longest])
    return f'"{safe}{"..." * (len(start) > longest or len(text) > 5 * longest)}"'
