"""Verifies an audit export from docs/auditing.md alone: python3 verify_export.py EXPORT PUBLIC_KEY.pem"""

import hashlib
import json
import sys
from pathlib import Path

from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PublicKey


def require_signature(key, statement, signature):
    Ed25519PublicKey.from_public_bytes(bytes.fromhex(key)).verify(
        bytes.fromhex(signature), statement.encode()
    )


def verify(export, pem):
    """Gives the number of entries, or raises."""
    raw = serialization.Encoding.Raw, serialization.PublicFormat.Raw
    trusted = serialization.load_pem_public_key(pem).public_bytes(*raw).hex()
    *lines, last = export.removesuffix(b"\n").split(b"\n")
    head, key, signers = b"", None, set()
    for number, line in enumerate(lines, 1):
        entry = json.loads(line)
        assert entry["seq"] == number
        if entry["kind"] == "checkpoint":
            details = entry["details"]
            assert key in (None, details["key"])
            signed = f"{number} {entry['at']} {head.hex() or '-'} {details['next_key'] or '-'}"
            require_signature(details["key"], "countersign checkpoint " + signed, details["signature"])
            signers.add(details["key"])
            key = details["next_key"] or details["key"]
        head = hashlib.sha256(head + line[:-75] + b"}").digest()
        assert line[-75:] == b',"hash":"%s"}' % head.hex().encode()
    seal = json.loads(last)
    assert (seal["kind"], seal["entries"]) == ("export_end", len(lines)) and trusted in signers
    require_signature(key, f"countersign export {len(lines)} {head.hex()}", seal["signature"])
    return len(lines)


if __name__ == "__main__":
    print(verify(*(Path(name).read_bytes() for name in sys.argv[1:])), "entries verify")
