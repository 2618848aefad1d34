"""Packs and unpacks DIDComm envelopes with Authlib, which shares no code with the library that Vertep uses.

Each line of standard input is a request in JSON, and is answered with one line.
"""
import hashlib
import json
import sys

from authlib.common.encoding import urlsafe_b64encode
from authlib.jose import JsonWebEncryption, OKPKey
from authlib.jose.drafts import register_jwe_draft

register_jwe_draft(JsonWebEncryption)
jwe = JsonWebEncryption()


def base64url(data):
    return urlsafe_b64encode(data).decode()


def pack(message, to, sender=None, enc="A256CBC-HS512"):
    header = {
        "typ": "application/didcomm-encrypted+json",
        "alg": "ECDH-1PU+A256KW" if sender else "ECDH-ES+A256KW",
        "enc": enc,
        "apv": base64url(hashlib.sha256(to["id"].encode()).digest()),
    }
    if sender:
        header.update(skid=sender["id"], apu=base64url(sender["id"].encode()))
    return jwe.serialize_json(
        {"protected": header, "recipients": [{"header": {"kid": to["id"]}}]},
        json.dumps(message).encode(),
        [OKPKey.import_key(to["jwk"])],
        sender_key=sender and OKPKey.import_key(sender["jwk"]),
    )


def unpack(envelope, to, sender=None):
    key = (to["id"], OKPKey.import_key(to["jwk"]))
    opened = jwe.deserialize_json(envelope, key, sender_key=sender and OKPKey.import_key(sender["jwk"]))
    return json.loads(opened["payload"])


for line in sys.stdin:
    request = json.loads(line)
    print(json.dumps((pack if "message" in request else unpack)(**request)), flush=True)
