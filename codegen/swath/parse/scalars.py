"""Converts text to booleans and numbers, in the spellings of both YAML and C++."""

import math
import re
import struct
from decimal import Decimal

from swath.diagnostics import quote

_BOOLEANS = dict.fromkeys(("true", "yes", "on", "1"), True) | dict.fromkeys(("false", "no", "off", "0"), False)
_NON_FINITE = {"inf": math.inf, "infinity": math.inf, "nan": math.nan}
_SEPARATOR = re.compile(r"(?<=[0-9a-f])['_](?=[0-9a-f])")
_RADIX = re.compile(r"([-+]?0(?:x[0-9a-f]{1,64}|o[0-7]{1,64}|b[01]{1,64}))u?l{0,2}")
_DECIMAL = re.compile(r"([-+]?(?:[0-9]+(?:\.[0-9]*)?|\.[0-9]+)(?:e[-+]?[0-9]{1,6})?)(?:f|u?l{0,2})")
_LEADING_ZERO = re.compile(r"[-+]?0[0-9]+")


class ScalarError(Exception):
    """Text that does not spell a value of the type asked for."""


def to_boolean(text: str) -> bool:
    if text.lower() not in _BOOLEANS:
        raise ScalarError(f"expected true or false, found {quote(text)}")
    return _BOOLEANS[text.lower()]


def to_integer(text: str, low: int, high: int) -> int:
    number = _exact(text)
    if not low <= number <= high:
        raise ScalarError(f"{quote(text)} is out of range; expected {low} to {high}")
    if number != int(number):
        raise ScalarError(f"expected a whole number, found {quote(text)}")
    return int(number)


def to_float(text: str, *, single: bool) -> float:
    """Reads a number, a fraction such as `1/50`, `inf` or `nan`, and rounds it to single precision if asked."""
    if (word := re.fullmatch(r"([-+]?)\.?([a-z]+)", text.lower())) and word[2] in _NON_FINITE:
        return -math.inf if word[1] == "-" and word[2] != "nan" else _NON_FINITE[word[2]]
    top, slash, bottom = text.partition("/")
    numerator = _exact(top.strip())
    denominator = float(_exact(bottom.strip())) if slash else 1.0
    if denominator == 0:
        raise ScalarError(f"{quote(text)} divides by zero; write inf for infinity")
    number = float(numerator) / denominator
    if single:
        number = _round_to_single(number)
    if not math.isfinite(number) or (number == 0 and numerator != 0):
        span = "f32; magnitudes run from 1.4e-45 to 3.4e38" if single else "f64; magnitudes run from 5e-324 to 1.7e308"
        raise ScalarError(f"{quote(text)} is out of range for {span}")
    return number


def _round_to_single(number: float) -> float:
    try:
        return float(struct.unpack("<f", struct.pack("<f", number))[0])
    except OverflowError:
        return math.inf


def _exact(text: str) -> Decimal:
    digits = _SEPARATOR.sub("", text.lower())
    if match := _RADIX.fullmatch(digits):
        return Decimal(int(match[1], 0))
    if not (match := _DECIMAL.fullmatch(digits)):
        raise ScalarError(f"expected a number such as 12, 0.5 or 1e-3, found {quote(text)}")
    number = Decimal(match[1])
    if _LEADING_ZERO.fullmatch(match[1]) and number.copy_abs() >= 8:
        raise ScalarError(f"{quote(text)} could be octal or decimal; drop the leading zero, or write 0o for octal")
    return number
