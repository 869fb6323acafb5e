"""Keys and checks by joserfc, which shares no JOSE code with kifu."""

import json
import warnings

from joserfc import jws
from joserfc.errors import SecurityWarning
from joserfc.jwk import KeySet, OKPKey

KEY_SET = "/.well-known/jwks.json"


def checked(signature, key_set):
    """The signer's id and the claims, if a key of the set has made the signature."""
    with warnings.catch_warnings():
        # It prefers the newer name of the algorithm, Ed25519, which most libraries do not know yet.
        warnings.simplefilter("ignore", SecurityWarning)
        read = jws.deserialize_compact(signature, KeySet.import_key_set(key_set), algorithms=["EdDSA"])
    return read.protected["kid"], json.loads(read.payload)


def published(server):
    return [key["kid"] for key in server.anonymous.get(KEY_SET)["keys"]]


def signer_of(server):
    """The id of the key that signs a new receipt on this node."""
    match = server.player().post("/v1/matches", game="next-station-tokyo", seats=2)
    return checked(match["signedReceipt"], server.anonymous.get(KEY_SET))[0]


class KeyFile:
    """A host's own key, in a PEM file."""

    def __init__(self, path):
        self.key = OKPKey.generate_key("Ed25519")
        self.jwk = self.key.as_dict(private=True)
        self.id, self.path = self.jwk["x"], str(path)
        path.write_bytes(self.key.as_pem(private=True))
