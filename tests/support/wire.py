"""Both platforms' webhooks, written from their documentation and apart from the product's code."""

import base64
import hashlib
import hmac
import json
import os
import struct
import time
import uuid
from urllib.parse import urlencode

from cryptography.hazmat.primitives.ciphers import Cipher, algorithms, modes

WHATSAPP = {
    "type": "whatsapp",
    "phone_number_id": "106540352242922",
    "business_account_id": "102290129340398",
    "app_secret": "whatsapp-app-secret",
    "verify_token": "whatsapp-verify-token",
    "access_token": "whatsapp-access-token",
}
WECHAT = {
    "type": "wechat",
    "app_id": "wx0123456789abcdef",
    "app_secret": "wechat-app-secret",
    "token": "wechatToken",
    "aes_key": "abcdefghijklmnopqrstuvwxyz0123456789ABCDEFG",
}


def whatsapp_message(sender, text=None, **fields):
    content = {} if text is None else {"type": "text", "text": {"body": text}}
    basics = {"from": sender, "id": "wamid." + uuid.uuid4().hex, "timestamp": str(int(time.time()))}
    return {key: value for key, value in {**basics, **content, **fields}.items() if value is not None}


def whatsapp_change(number=WHATSAPP["phone_number_id"], field="messages", **value):
    metadata = {"display_phone_number": "15550100000", "phone_number_id": number}
    return {"field": field, "value": {"messaging_product": "whatsapp", "metadata": metadata, **value}}


def whatsapp_body(*entries):
    """Each entry is a list of changes."""
    listed = [{"id": WHATSAPP["business_account_id"], "changes": changes} for changes in entries]
    return json.dumps(
        {"object": "whatsapp_business_account", "entry": listed}, separators=(",", ":")
    ).encode()


def whatsapp_headers(body, secret=WHATSAPP["app_secret"]):
    signature = hmac.new(secret.encode(), body, hashlib.sha256).hexdigest()
    return {"Content-Type": "application/json", "X-Hub-Signature-256": "sha256=" + signature}


def wechat_signature(*parts):
    return hashlib.sha1("".join(sorted(parts)).encode()).hexdigest()


def wechat_xml(sender, text=None, **fields):
    content = (
        {} if text is None else {"MsgType": "text", "Content": text, "MsgId": uuid.uuid4().int % 10**18}
    )
    merged = {
        "ToUserName": "gh_test",
        "FromUserName": sender,
        "CreateTime": int(time.time()),
        **content,
        **fields,
    }
    inner = "".join(
        f"<{key}>{value}</{key}>" if isinstance(value, int) else f"<{key}><![CDATA[{value}]]></{key}>"
        for key, value in merged.items()
    )
    return f"<xml>{inner}</xml>"


def wechat_encrypt(message, aes_key=WECHAT["aes_key"], app_id=WECHAT["app_id"]):
    key = base64.b64decode(aes_key + "=")
    plain = os.urandom(16) + struct.pack(">I", len(message.encode())) + message.encode() + app_id.encode()
    padding = 32 - len(plain) % 32
    encryptor = Cipher(algorithms.AES(key), modes.CBC(key[:16])).encryptor()
    return base64.b64encode(encryptor.update(plain + bytes([padding]) * padding)).decode()


def wechat_callback(message, token=WECHAT["token"], **keys):
    """The query string and the body of a safe-mode callback."""
    encrypted, timestamp, nonce = wechat_encrypt(message, **keys), str(int(time.time())), uuid.uuid4().hex[:9]
    query = {
        "signature": wechat_signature(token, timestamp, nonce),
        "timestamp": timestamp,
        "nonce": nonce,
        "encrypt_type": "aes",
        "msg_signature": wechat_signature(token, timestamp, nonce, encrypted),
    }
    body = (
        f"<xml><ToUserName><![CDATA[gh_test]]></ToUserName><Encrypt><![CDATA[{encrypted}]]></Encrypt></xml>"
    )
    return urlencode(query), body.encode()
