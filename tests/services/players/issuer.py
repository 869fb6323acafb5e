"""A host's own account system: it signs JWTs, and publishes its keys on loopback."""

import json
import threading
import time
from http.server import BaseHTTPRequestHandler, HTTPServer

import jwt
from cryptography.hazmat.primitives.asymmetric import ec, rsa


def new_key():
    return ec.generate_private_key(ec.SECP256R1())


class Issuer:
    name = "https://accounts.example"

    def __init__(self):
        self.keys = {"ec": ("ES256", new_key()), "rsa": ("RS256", rsa.generate_private_key(65537, 2048))}
        self.fetches, self.broken, self.status = 0, False, 200
        issuer = self

        class KeySet(BaseHTTPRequestHandler):
            def do_GET(self):
                issuer.fetches += 1
                issuer.user_agent = self.headers["User-Agent"]
                self.send_response(issuer.status)
                self.end_headers()
                self.wfile.write(b"<h1>Back soon</h1>" if issuer.broken else issuer._key_set())

            def log_message(self, *_):
                pass

        self._server = HTTPServer(("127.0.0.1", 0), KeySet)
        self.url = f"http://127.0.0.1:{self._server.server_port}/jwks.json"
        threading.Thread(target=self._server.serve_forever, args=[0.05], daemon=True).start()

    def _key_set(self):
        keys = [
            jwt.get_algorithm_by_name(algorithm).to_jwk(key.public_key(), as_dict=True) | {"kid": id}
            for id, (algorithm, key) in self.keys.items()
        ]
        return json.dumps({"keys": keys}).encode()

    def sign(self, kid="ec", signer=None, **claims):
        """A claim that is None is left out."""
        claims = {"iss": self.name, "aud": "kifu", "sub": "aki", "exp": int(time.time()) + 600} | claims
        algorithm, key = signer or self.keys[kid]
        return jwt.encode({name: v for name, v in claims.items() if v is not None}, key, algorithm, {"kid": kid})

    def close(self):
        self._server.shutdown()
        self._server.server_close()
