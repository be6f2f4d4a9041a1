"""./dev interop: other people's code and Meta's own schema, against ours."""

import json
import time

import jsonschema
import pytest
import yaml
from wechatpy.crypto import WeChatCrypto
from wechatpy.utils import WeChatSigner

from tests.e2e.test_media import attach
from tests.e2e.test_templates import VALUES, fill, meta  # noqa: F401
from tests.support import wire
from tests.support.shop import SAMPLES, request

SPECIFICATION = SAMPLES / "whatsapp/meta-openapi/business-messaging-api_v23.0.yaml"
NEWER_FIELDS = {"biz_opaque_callback_data"}


def test_callbacks_encrypted_by_wechatpy(shop):
    crypto = WeChatCrypto(wire.WECHAT["token"], wire.WECHAT["aes_key"], wire.WECHAT["app_id"])
    texts = ["好" * length + "a" for length in range(40)]
    for text in texts:
        timestamp, signer = str(int(time.time())), WeChatSigner()
        signer.add_data(wire.WECHAT["token"], timestamp, "7")
        body = crypto.encrypt_message(wire.wechat_xml("oCustomer", text), "7", timestamp)
        signed = body.split("<MsgSignature><![CDATA[")[1][:40]
        query = f"signature={signer.signature}&timestamp={timestamp}&nonce=7&msg_signature={signed}"
        assert request(shop.webhook_port, "POST", "/webhooks/oa?" + query, body.encode()).body == b"success"
    assert [message["text"] for message in shop.chat("oCustomer")["messages"]] == texts


def validate(body):
    if not SPECIFICATION.exists():
        pytest.skip("Meta's OpenAPI file is not beside this checkout")
    document = yaml.load(SPECIFICATION.read_text(), yaml.CSafeLoader)
    schemas = document["components"]["schemas"]
    # Each part of Meta's `allOf` forbids the others' members, so no message fits until they are joined.
    parts = [
        schemas[part["$ref"].split("/")[-1]] if "$ref" in part else part
        for part in schemas[body["type"].title() + "Message"]["allOf"]
    ]
    joined = {
        "properties": {name: rule for part in parts for name, rule in part["properties"].items()},
        "required": [name for part in parts for name in part.get("required", [])],
        "additionalProperties": False,
    }
    validator = jsonschema.Draft7Validator({"components": document["components"], **joined})
    validator.validate({key: value for key, value in body.items() if key not in NEWER_FIELDS})
    assert not validator.is_valid({**body, body["type"]: 7})


def test_text_and_files_fit_metas_schema(shop):
    for index, mime_type in enumerate([None, "image/png", "application/pdf"]):
        customer = f"1555{index}"
        shop.approve(
            attach(shop, customer, b"x", mime_type, "Here") if mime_type else shop.says(customer, "hello")
        )
        shop.outcome(customer)
    assert len(shop.calls()) == 3
    for call in shop.calls():
        validate(json.loads(call["body"]))


def test_a_template_fits_metas_schema(idle, meta):  # noqa: F811
    idle.approve(fill(idle, "ready", VALUES))
    idle.outcome("15555550100")
    validate(meta.received[-1].json)
