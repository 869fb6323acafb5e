"""A tournament's table seeds, written from docs/tournament-seed.md. It imports nothing from kifu."""

import hashlib
import hmac


def commitment_of(seed):
    return hashlib.sha256(bytes.fromhex(seed)).hexdigest()


def table_seed(tournament, round_number, table_number):
    """`tournament` is as the API gives it at the end."""
    parts = [str(round_number)]
    if not tournament["duplicate"]:
        parts.append(str(table_number))
    parts.append(tournament["entropy"])
    parts += [each["entropy"] for each in tournament["rounds"] if each["number"] <= round_number]
    encoded = [part.encode() for part in parts if part is not None]
    message = b"".join(len(each).to_bytes(4, "big") + each for each in encoded)
    return hmac.new(bytes.fromhex(tournament["seed"]), message, hashlib.sha256).hexdigest()
