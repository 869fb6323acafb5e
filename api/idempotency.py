"""What the two schemas say about each mutation's idempotency key."""

from api.operation import Operation

_USUAL = "A repeat with this key has no second effect."
# A key belongs to a player, and these are called by someone who is not yet one.
_EXCEPTIONS = {
    "createPlayer": (
        "Without a token the key is ignored, and a repeat creates another player. "
        "With a token, a repeat with this key has no second effect."
    ),
    "redeemInvite": "The key is ignored. An invite works once, so a repeat is refused.",
    "signIn": "The key is ignored. A repeat gives another token.",
    "recoverAccount": "The key is ignored. A code works once. If the reply is lost, sign in with the new password.",
    "redeemRecoveryLink": "The key is ignored. A link works once. If the reply is lost, sign in with the new password.",
}


def describe_key(operation: Operation) -> str:
    return _EXCEPTIONS.get(operation.id, _USUAL)
