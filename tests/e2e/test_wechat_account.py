"""WeChat's modes, message types, quotas and labels."""

import json
import time

import pytest

from tests.support import wire
from tests.support.peers import Recorder, StandInModel
from tests.support.shop import request, wait_for
from tests.support.wire import wechat_xml

OPENID = "oCustomerOpenId"


def with_settings(idle, **changes):
    idle.settings["channels"]["oa"].update(changes)
    return idle.configure().start()


def post(shop, query, body):
    return request(shop.webhook_port, "POST", "/webhooks/oa?" + query, body).status


def event(shop, name, **fields):
    assert shop.post_wechat(wechat_xml(OPENID, MsgType="event", Event=name, **fields)).body == b"success"


def test_compatible_mode_believes_only_the_encrypted_part(idle):
    shop = with_settings(idle, mode="compatible")
    query, body = wire.wechat_callback(wechat_xml(OPENID, "你好"))
    clear = wechat_xml("oForged", "x]]></Content><Encrypt>y</Encrypt><Content><![CDATA[").encode()
    assert [post(shop, query, clear), post(shop, query, clear[:-6] + body[body.index(b"<Encrypt>") :])] == [
        403,
        200,
    ]
    assert [item["customer"]["id"] for item in shop.conversations()] == [OPENID]


def test_plaintext_mode_is_a_setting_and_still_needs_the_signature(idle):
    shop = with_settings(idle, mode="plaintext", aes_key="")
    query = wire.wechat_callback("")[0].split("&encrypt_type")[0]
    as_json = {
        "FromUserName": OPENID,
        "CreateTime": 1,
        "MsgType": "text",
        "Content": "谢谢",
        "MsgId": 9223372036854775807,
    }
    assert [
        post(shop, query, wechat_xml(OPENID, "你好").encode()),
        post(shop, query, as_json),
        post(shop, "nonce=1", as_json),
    ] == [200, 200, 403]
    assert post(shop, query, {**as_json, "MsgId": 9223372036854775806}) == 200 and shop.settle() == 3


def test_the_previous_key_still_opens(idle):
    shop = with_settings(idle, aes_key="B" * 43, previous_aes_key=wire.WECHAT["aes_key"])
    for key in ("B" * 43, wire.WECHAT["aes_key"]):
        shop.post_wechat(wechat_xml(OPENID, "你好"), aes_key=key)
    assert len(shop.chat(OPENID)["messages"]) == 2


def test_every_message_type_is_readable(shop):
    pasted = "a]]></Title><FromUserName>oVictim</FromUserName><Title><![CDATA[b"
    cases = [
        (
            {"MsgType": "location", "Label": "西湖", "Location_X": "30.2", "Location_Y": "120.1"},
            "西湖\n30.2, 120.1",
            "no_text",
        ),
        ({"MsgType": "link", "Title": pasted, "Description": "d", "Url": "u"}, pasted + "\nd\nu", "no_text"),
        ({"MsgType": "file", "Title": "a.pdf"}, "a.pdf", "no_text"),
        ({"MsgType": "voice", "Recognition": "多少钱"}, "多少钱", "quote"),
        ({"MsgType": "text", "Content": "[Unsupported Message]"}, "[Unsupported Message]", None),
        ({"MsgType": "text", "Content": "【收到不支援的訊息類型，無法顯示】"}, "【收到不支援的訊息類型，無法顯示】", None),
        ({"MsgType": "hologram"}, "", "unreadable"),
        (
            {"MsgType": "event", "Event": "SUBSCRIBE", "EventKey": "qrscene_7"},
            "Followed the account: qrscene_7",
            None,
        ),
        (
            {"MsgType": "event", "Event": "LOCATION", "Latitude": "1", "Longitude": "2"},
            "Shared their position: 1, 2",
            None,
        ),
        ({"MsgType": "event", "Event": "pic_weixin"}, "pic_weixin", None),
    ]
    for index, (fields, text, reason) in enumerate(cases):
        shop.post_wechat(
            wechat_xml(f"o{index}", **fields).replace("</xml>", "<Nested><Count>1</Count></Nested></xml>")
        )
        chat = shop.chat(f"o{index}")
        assert (chat["messages"][0]["text"], chat["escalation"] and chat["escalation"]["reason"]) == (
            text,
            reason,
        )


def test_five_replies_for_each_message(shop):
    chat = shop.says(OPENID, "有翡翠吗")
    for left in range(5, 0, -1):
        assert shop.chat(OPENID)["replies_left"] == left
        shop.reply(chat, "好的")
    assert "used up" in shop.approve(shop.draft(chat, "好的")).json["detail"]
    wait_for(lambda: len(shop.delivered()) == 5)
    assert shop.says(OPENID, "谢谢")["replies_left"] == 5


def test_an_event_or_a_menu_tap_allows_three_replies_for_a_minute(shop):
    event(shop, "CLICK", EventKey="help", CreateTime=int(time.time()) - 61)
    event(shop, "VIEW", EventKey="https://shop.example")
    assert shop.approve(shop.draft(shop.chat(OPENID), "您好")).status == 409
    shop.post_wechat(wechat_xml(OPENID, "有翡翠吗", bizmsgmenuid=101))
    chat = shop.chat(OPENID)
    assert chat["replies_left"] == 3 and shop.approve(chat).status == 200
    assert shop.sql("SELECT window_ends_at FROM conversations") == [(0,)]


def test_scans_from_the_menu_open_a_minute_and_a_mass_sends_report_does_not(shop):
    for name, left in [("scancode_push", 3), ("scancode_waitmsg", 3), ("MASSSENDJOBFINISH", 0)]:
        shop.post_wechat(wechat_xml("o" + name, MsgType="event", Event=name))
        assert (shop.chat("o" + name if left else "platform")["replies_left"] or 0) == left


def test_a_short_video_from_an_article_goes_to_a_person(shop):
    shop.post_wechat(wechat_xml(OPENID, MsgType="shortvideo", MediaId="m1", MsgDataId="2247", Idx="1"))
    chat = shop.chat(OPENID)
    assert chat["escalation"]["team"] == "front_desk" and "2247" in chat["messages"][0]["context"]


def test_only_a_models_text_carries_the_ai_label(idle):
    with StandInModel(lambda _: "欢迎到店里看看。") as model:
        shop = idle.configure(model={"url": model.url, "chat": "x"}).start()
        shop.approve(shop.says("o1", "有翡翠吗"))
        shop.reply(shop.says("o2", "有翡翠吗"), '欢迎到店里看看<a href="https://shop.example">这里</a>。')
        shop.reply(shop.says("o3", "有翡翠吗"), "No")
        shop.reply(shop.says("o4", "有翡翠吗"), "您好，欢迎到店里看看！")
        wait_for(lambda: len(shop.delivered()) == 4)
    bodies = {body["touser"]: body for body in (json.loads(call["body"]) for call in shop.calls())}
    assert [bodies[to].get("aimsgcontext") for to in ("o1", "o2", "o4", "o3")] == [{"is_ai_msg": 1}] * 3 + [
        None
    ]
    assert "<a href=" in shop.replies("o2")[0]["text"]


def test_unsubscribing_erases_the_customer(idle):
    shop = idle.configure(sending={"undo_seconds": 600}).start()
    message = wechat_xml(OPENID, "a private question")
    shop.post_wechat(message)
    chat = shop.chat(OPENID)
    shop.reply(chat, "a private answer")
    event(shop, "unsubscribe", CreateTime=int(time.time()) - 100)
    assert shop.chat(OPENID)["messages"][0]["text"] == "a private question"
    event(shop, "unsubscribe")
    shop.post_wechat(message)
    shop.post_wechat(wechat_xml(OPENID, "a private latecomer", CreateTime=int(time.time()) - 8))
    (erased,) = shop.conversations()
    assert (erased["customer"]["id"], erased["window_ends_at"], erased["last_send"]["state"]) == (
        "erased",
        None,
        "recalled",
    )

    def stored():
        return b"".join(path.read_bytes() for path in (shop.folder / "data").rglob("*") if path.is_file())

    shop.stop()
    assert b"a private" not in stored() and OPENID.encode() not in stored()
    assert "1 approvals" in shop.run("audit", "verify").stdout


@pytest.mark.parametrize("typed", ["see <Title>a</Title> here", "a]]></Title> b", "<Encrypt>y</Encrypt>"])
def test_tags_typed_in_a_link(idle, typed):
    shop = with_settings(idle, mode="compatible")
    clear = wechat_xml(OPENID, MsgType="link", Title="t", Description=typed, Url="u", MsgId=1)
    query, body = wire.wechat_callback(clear)
    assert post(shop, query, clear.encode()[: -len("</xml>")] + body[body.index(b"<Encrypt>") :]) == 200
    (item,) = shop.conversations()
    assert typed in json.dumps(shop.get(f"/conversations/{item['id']}")["messages"])
    assert item["customer"]["id"] == ("platform" if "]]>" in typed else OPENID)


@pytest.mark.parametrize("escape", ["", "]]>"])
def test_a_sender_between_typed_fields_cannot_be_replaced(shop, escape):
    typed = f"x{escape}</Title><FromUserName>oVictim</FromUserName><Description><![CDATA[y"
    shop.post_wechat(
        f"<xml><Title><![CDATA[t]]></Title><FromUserName>{OPENID}</FromUserName>"
        f"<Description><![CDATA[{typed}]]></Description><MsgType>link</MsgType><MsgId>1</MsgId></xml>"
    )
    assert [item["customer"]["id"] for item in shop.conversations()] == ["platform"]


def test_the_ai_label_can_be_switched_off(idle):
    with StandInModel(lambda _: "欢迎来店里看看。") as model:
        shop = with_settings(idle.configure(model={"url": model.url, "chat": "m"}), ai_label=False)
        chat = shop.says(OPENID, "有脚链吗")
        assert chat["draft"]["ai"] and shop.approve(chat).status == 200
        assert "aimsgcontext" not in wait_for(shop.calls)[0]["body"]


def test_a_token_is_fetched_again_when_busy_and_when_its_life_has_run_out(idle):
    def answer(received):
        return 200, tokens.pop(0) if "stable_token" in received.path else {"errcode": 0}

    tokens = [
        {"errcode": -1},
        {"access_token": "A", "expires_in": 1},
        {"access_token": "B", "expires_in": 7200},
    ]
    with Recorder(answer) as platform:
        shop = with_settings(idle, api_url=platform.url)
        for _ in range(3):
            shop.reply(shop.says(OPENID, "在吗"), "在的")
            shop.outcome(OPENID, "sent")
            time.sleep(1.1)
        assert [one.path[-1] for one in platform.received if "send" in one.path] == ["A", "B", "B"]


def test_emoticons_and_placeholders_make_no_work(shop):
    texts = ["/::|", "/:8*", "/:cake", "/:showlove/::O", "[旺柴]", "[红包]", "[Facepalm]", "谢谢[亲亲]"]
    texts += ["[Unsupported message]", "[Unsupported Message]", "[收到不支持的消息类型，暂无法显示]"]
    assert [text for text in texts if shop.says(OPENID, text)["open"]] == []


def test_a_typed_url_cannot_replace_the_sender(shop):
    typed = "u]]></Url><FromUserName>oVictim</FromUserName><Description><![CDATA["
    shop.post_wechat(
        f"<xml><Url><![CDATA[{typed}]]></Url><FromUserName>{OPENID}</FromUserName>"
        "<Description><![CDATA[d]]></Description><MsgType>link</MsgType><MsgId>1</MsgId></xml>"
    )
    assert [item["customer"]["id"] for item in shop.conversations()] == ["platform"]


def test_a_control_character_is_refused_before_it_could_be_escaped(shop):
    path = f"/conversations/{shop.says(OPENID, '你好')['id']}/drafts"
    assert [shop.api("POST", path, {"text": text}).status for text in ("a\x1db", "a\n\tb")] == [422, 201]


def test_a_rejected_drafts_wording_keeps_the_ai_label(idle):
    with StandInModel(lambda _: "欢迎到店里看看。") as model:
        shop = idle.configure(model={"url": model.url, "chat": "m"}).start()
        draft = shop.says(OPENID, "有脚链吗")["draft"]
        assert shop.api("POST", f"/drafts/{draft['id']}/reject", {"reason": "tone"}).status == 200
        assert shop.draft(shop.chat(OPENID), "您好，欢迎到店里看看。")["draft"]["ai"]


def test_a_long_access_token_is_sent_whole(idle):
    token = {"access_token": "A" * 600, "expires_in": 7200}
    with Recorder(lambda asked: (200, token if "stable_token" in asked.path else {"errcode": 0})) as platform:
        shop = with_settings(idle, api_url=platform.url)
        shop.post_wechat(wechat_xml(OPENID, "你好"))
        shop.approve(shop.chat(OPENID))
        assert shop.outcome(OPENID, "sent") and platform.received[-1].path.endswith("=" + "A" * 600)
