"""The cryptography of a link, all of it a library's: SPAKE2, HKDF, ChaCha20-Poly1305 and HMAC."""

import hmac
from itertools import count
from typing import Literal

from cryptography.exceptions import InvalidTag
from cryptography.hazmat.primitives.ciphers.aead import ChaCha20Poly1305
from cryptography.hazmat.primitives.hashes import SHA256
from cryptography.hazmat.primitives.kdf.hkdf import HKDF
from spake2 import SPAKE2_A, SPAKE2_B, SPAKEError  # type: ignore[import-untyped]
from spake2.ed25519_basic import NotOnCurve  # type: ignore[import-untyped]

from game.race.messages import VERSION, Greeting, Malformed, encode

KEY_BYTES = 32
NONCE_BYTES = 12

Side = Literal["guest", "host"]


class Unauthentic(Exception):
    """A frame is not the next one that the peer sealed, or the peer has another key."""


class Cipher:
    """Encrypts one end of a link. Each direction has its own key, and a frame's nonce is its number."""

    def __init__(self, key: bytes, side: Side) -> None:
        self._sending = _cipher_for(key, side)
        self._receiving = _cipher_for(key, "host" if side == "guest" else "guest")
        self._sent = count()
        self._received = count()

    def seal(self, data: bytes) -> bytes:
        return self._sending.encrypt(next(self._sent).to_bytes(NONCE_BYTES), data, None)

    def unseal(self, frame: bytes | str) -> bytes:
        """Decrypt the peer's next frame, or raise Unauthentic."""
        if isinstance(frame, str):
            raise Unauthentic
        try:
            return self._receiving.decrypt(next(self._received).to_bytes(NONCE_BYTES), frame, None)
        except InvalidTag:
            raise Unauthentic from None


class KeyAgreement:
    """Each end sends its `share`. They get one key if they began with the same secret and greeting."""

    def __init__(self, side: Side, secret: str, greeting: Greeting) -> None:
        role = SPAKE2_A if side == "guest" else SPAKE2_B
        host = f"Blockbound {VERSION} host ".encode() + encode(greeting)
        self._side = side
        self._spake = role(secret.encode(), idA=b"guest", idB=host)
        self.share: bytes = self._spake.start()

    def finish(self, other_share: bytes) -> Cipher:
        """The link's cipher, from the other end's share."""
        try:
            key = self._spake.finish(other_share)
        except (SPAKEError, NotOnCurve, ValueError) as error:
            raise Malformed from error
        return Cipher(key, self._side)


def voucher(token: str, greeting: Greeting) -> bytes:
    """A digest that tells a host which token a guest will use. To others it is noise, new on each link."""
    return hmac.new(token.encode(), b"voucher " + greeting.nonce, "sha256").digest()


def _cipher_for(key: bytes, sender: Side) -> ChaCha20Poly1305:
    derivation = HKDF(SHA256(), KEY_BYTES, salt=None, info=f"Blockbound frames from the {sender}".encode())
    return ChaCha20Poly1305(derivation.derive(key))
