import json
import re

import pytest

from tests.support import wire
from tests.support.shop import request
from tests.support.wire import wechat_xml


def test_the_documented_vector(idle):
    account = {
        **idle.settings["channels"]["oa"],
        "token": "AAAAA",
        "aes_key": "A" * 43,
        "app_id": "wxba5fad812f8e6fb9",
    }
    shop = idle.configure(channels={"oa": account}).start()
    check = "/webhooks/oa?signature={}&timestamp=1714036504&nonce=1514711492&echostr=4375120948345356249"
    assert (
        request(shop.webhook_port, "GET", check.format("f464b24fc39322e44b38aa78f5edd27bd1441696")).body
        == b"4375120948345356249"
    )
    assert request(shop.webhook_port, "GET", check.format("0" * 40)).status == 403

    encrypted = (
        "+qdx1OKCy+5JPCBFWw70tm0fJGb2Jmeia4FCB7kao+/Q5c/ohsOzQHi8khUOb05JCpj0JB4RvQMkUyus8TPxLKJGQqcvZqzDpVza"
        "zhZv6JsXUnnR8XGT740XgXZUXQ7vJVnAG+tE8NUd4yFyjPy7GgiaviNrlCTj+l5kdfMuFUPpRSrfMZuMcp3Fn2Pede2IuQrKEYwK"
        "SqFIZoNqJ4M8EajAsjLY2km32IIjdf8YL/P50F7mStwntrA2cPDrM1kb6mOcfBgRtWygb3VIYnSeOBrebufAlr7F9mFUPAJGj04="
    )
    path = (
        "/webhooks/oa?signature=6c5c811b55cc85e0e1b54100749188c20beb3f5d&timestamp=1714112445&nonce=415670741"
        "&encrypt_type=aes&msg_signature=046e02f8204d34f8ba5fa3b1db94908f3df2e9b3"
    )
    assert (
        request(shop.webhook_port, "POST", path, {"ToUserName": "gh_97417a04a28d", "Encrypt": encrypted}).body
        == b"success"
    )
    chat = shop.chat("o9AgO5Kd5ggOC-bXrbNODIiE3bGY")
    assert json.loads(chat["messages"][0]["detail"])["debug_str"] == "hello world"
    assert (chat["draft"], chat["escalation"]) == (None, None)


def test_only_an_encrypted_and_signed_body_is_believed(shop):
    message = wechat_xml("oCustomer", "你好")
    query, body = wire.wechat_callback(message)
    attempts = [
        (query, message.encode()),
        (query.split("&encrypt_type")[0], message.encode()),
        (query.split("&msg_signature")[0], body),
        (re.sub("^signature=.", "signature=x", query), body),
        (query, wire.wechat_callback(message)[1]),
        (query, b"<!DOCTYPE xml []>" + body),
        wire.wechat_callback(message, token="other"),
        wire.wechat_callback(message, app_id="wxffffffffffffffff"),
    ]
    for attempt_query, attempt_body in attempts:
        assert request(shop.webhook_port, "POST", "/webhooks/oa?" + attempt_query, attempt_body).status == 403
    assert shop.settle() == 0

    forged = body.replace(b"<xml>", b"<xml><FromUserName>oOther</FromUserName><Content>forged</Content>")
    assert request(shop.webhook_port, "POST", "/webhooks/oa?" + query, forged).body == b"success"
    assert [item["customer"]["id"] for item in shop.conversations()] == ["oCustomer"]


def test_a_callback_under_another_key_is_kept_and_read_once_the_key_is_right(shop):
    assert shop.post_wechat(wechat_xml("oCustomer", "你好"), aes_key="B" * 43).body == b"success"
    assert "aes_key" in shop.chat("platform")["messages"][0]["text"]
    shop.settings["channels"]["oa"]["aes_key"] = "B" * 43
    assert shop.stop().configure().start().chat("oCustomer")["messages"][0]["text"] == "你好"
    assert len(shop.stop().start().chat("oCustomer")["messages"]) == 1


def test_emoticons_are_small_talk(shop):
    for text in ("[微笑]", "/::)/:,@-D", "谢谢[玫瑰]"):
        chat = shop.says("oCustomer", text)
        assert (chat["messages"][-1]["text"], chat["open"]) == (text, False)


@pytest.mark.parametrize(
    "text",
    [
        "a\x02b\x10c\x1d\x00d\r\n",
        " <b>&amp; ]]> ",
        "x]]></Content><FromUserName>oVictim</FromUserName><Content><![CDATA[y",
        "<!DOCTYPE x>",
    ],
    ids=["control bytes", "markup", "forged sender", "doctype"],
)
def test_whatever_a_customer_types_stays_their_text(shop, text):
    assert shop.post_wechat(wechat_xml("oCustomer", text)).body == b"success"
    assert [message["text"] for message in shop.chat("oCustomer")["messages"]] == [text]
    assert len(shop.conversations()) == 1


def test_duplicates_go_but_documented_collisions_stay(shop):
    same = {"MsgId": 9007199254740993, "CreateTime": 1700000000}
    for sender in ("oFirst", "oFirst", "oSecond"):
        shop.post_wechat(wechat_xml(sender, "你好", **same))
    shop.post_wechat(wechat_xml("oFirst", "你好", **{**same, "MsgId": 9007199254740992}))
    for event in ("subscribe", "subscribe", "LOCATION"):
        shop.post_wechat(wechat_xml("oThird", MsgType="event", Event=event, CreateTime=1700000000))
    assert [len(shop.chat(customer)["messages"]) for customer in ("oFirst", "oSecond", "oThird")] == [2, 1, 2]
