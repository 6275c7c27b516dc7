"""Ed25519 verification (RFC 8032, section 5.1.7), so that the client needs no cryptography library.

It handles only public values, so it has no timing to hide.
"""

from hashlib import sha512

_Point = tuple[int, int, int]
"""Projective: x and y are the first two, divided by the third."""

_P = 2**255 - 19
_ORDER = 2**252 + 27742317777372353535851937790883648493
_D = -121665 * pow(121666, -1, _P) % _P
_BASE = bytes.fromhex("58" + "66" * 31)


def is_signed(public_key: bytes, message: bytes, signature: bytes) -> bool:
    commitment, response = signature[:32], int.from_bytes(signature[32:], "little")
    base, key = _decoded(_BASE), _decoded(public_key)
    if not base or not key or len(signature) != 64 or response >= _ORDER:
        return False
    challenge = int.from_bytes(sha512(commitment + public_key + message).digest(), "little") % _ORDER
    negated = (-key[0], key[1], key[2])
    return _encoded(_sum(_times(response, base), _times(challenge, negated))) == commitment


def _sum(left: _Point, right: _Point) -> _Point:
    (x1, y1, z1), (x2, y2, z2) = left, right
    z, xx, yy = z1 * z2 % _P, x1 * x2 % _P, y1 * y2 % _P
    twist = _D * xx * yy % _P
    under_x, under_y = (z * z + twist) % _P, (z * z - twist) % _P
    return z * under_y * (x1 * y2 + y1 * x2) % _P, z * under_x * (yy + xx) % _P, under_x * under_y % _P


def _times(scalar: int, point: _Point) -> _Point:
    total = (0, 1, 1)
    for bit in f"{scalar:b}":
        total = _sum(total, total)
        if bit == "1":
            total = _sum(total, point)
    return total


def _decoded(raw: bytes) -> _Point | None:
    odd, y = divmod(int.from_bytes(raw, "little"), 2**255)
    square = (y * y - 1) * pow(_D * y * y + 1, -1, _P) % _P
    x = pow(square, (_P + 3) // 8, _P)
    if x * x % _P != square:
        x = x * pow(2, (_P - 1) // 4, _P) % _P
    if len(raw) != 32 or y >= _P or x * x % _P != square or (odd and not x):
        return None
    return x if x % 2 == odd else _P - x, y, 1


def _encoded(point: _Point) -> bytes:
    x, y = (each * pow(point[2], -1, _P) % _P for each in point[:2])
    return (y | (x % 2) << 255).to_bytes(32, "little")
