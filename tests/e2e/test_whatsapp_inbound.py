import json
import uuid
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.support import wire
from tests.support.shop import SAMPLES, request
from tests.support.wire import whatsapp_body, whatsapp_change, whatsapp_message


def texts(chat):
    return [message["text"] for message in chat["messages"]]


def test_handshake(shop):
    path = "/webhooks/shop?hub.mode={}&hub.verify_token={}&hub.challenge=a%3Cb"
    answer = request(shop.webhook_port, "GET", path.format("subscribe", wire.WHATSAPP["verify_token"]))
    assert (answer.status, answer.body) == (200, b"a<b")
    assert answer.headers["Content-Type"].startswith("text/plain")
    for mode, token in [("subscribe", "wrong"), ("subscribe", ""), ("other", wire.WHATSAPP["verify_token"])]:
        assert request(shop.webhook_port, "GET", path.format(mode, token)).status == 403


def test_the_signature_covers_the_raw_bytes(shop):
    body = whatsapp_body([whatsapp_change(messages=[whatsapp_message("15555550100", "café 😀")])])
    reserialised = json.dumps(json.loads(body), ensure_ascii=False).encode()
    wrong = [
        {},
        {"X-Hub-Signature-256": "sha256="},
        wire.whatsapp_headers(body, "other"),
        wire.whatsapp_headers(reserialised),
    ]
    for headers in wrong:
        assert request(shop.webhook_port, "POST", "/webhooks/shop", body, headers).status == 401
    assert shop.settle() == 0
    assert shop.post_whatsapp(body).status == 200
    assert texts(shop.chat("15555550100")) == ["café 😀"]


def test_every_entry_change_and_message_of_a_batch(shop):
    def change(entry, number):
        return whatsapp_change(
            contacts=[{"wa_id": f"1555{index}", "profile": {"name": f"Name {index}"}} for index in (1, 0)],
            messages=[whatsapp_message(f"1555{index}", f"note {entry}{number}") for index in (0, 1)],
        )

    assert (
        shop.post_whatsapp(whatsapp_body(*[[change(entry, n) for n in "ab"] for entry in "xy"])).status == 200
    )
    for index in (0, 1):
        chat = shop.chat(f"1555{index}")
        assert texts(chat) == ["note xa", "note xb", "note ya", "note yb"]
        assert chat["customer"]["name"] == f"Name {index}"


def test_duplicates_are_stored_once_also_concurrently_and_after_a_restart(shop):
    message = whatsapp_message("15555550100", "hello")
    with ThreadPoolExecutor(16) as pool:
        list(pool.map(shop.post_message, [message] * 32))
    shop.stop().start()
    shop.post_whatsapp(
        whatsapp_body([whatsapp_change(messages=[message, whatsapp_message("15555550100", "hello")])])
    )
    assert shop.settle() == 2


@pytest.mark.parametrize(
    "body",
    [
        b"not json \xff\x00",
        b"",
        b"[" * 100_000,
        b'{"entry": [{"changes": 3}]}',
        whatsapp_body([whatsapp_change(messages=[7])]),
    ],
    ids=["bytes", "empty", "nested", "shape", "no sender"],
)
def test_signed_content_that_cannot_be_read_is_kept_for_staff(shop, body):
    assert [shop.post_whatsapp(body).status for _ in range(2)] == [200, 200]
    chat = shop.chat("platform")
    assert (shop.settle(), chat["escalation"]["reason"], chat["draft"]) == (1, "unreadable", None)
    assert shop.api("POST", f"/conversations/{chat['id']}/drafts", {"text": "hi"}).status == 409


def test_an_unknown_type_goes_to_a_person_with_its_content(shop):
    shop.post_message(whatsapp_message("15555550100", type="hologram", hologram={"id": "h1"}))
    chat = shop.chat("15555550100")
    assert (chat["escalation"]["team"], chat["draft"]) == ("front_desk", None)
    assert json.loads(chat["messages"][0]["detail"])["hologram"] == {"id": "h1"}


def test_another_number_or_a_group_is_shown_but_never_drafted(shop):
    shop.post_message(whatsapp_message("15555550100", "What time do you open?"), number="999")
    shop.post_message(whatsapp_message("15555550101", "What time do you open?", group_id="g1"))
    for customer in ("15555550100", "15555550101"):
        chat = shop.chat(customer)
        assert (texts(chat), chat["draft"]) == (["What time do you open?"], None)


def test_one_callback_url_serves_all_of_an_apps_numbers(idle):
    second = {**idle.settings["channels"]["shop"], "phone_number_id": "222"}
    stranger = {**second, "phone_number_id": "333", "app_secret": "another-app"}
    shop = idle.configure(channels={"second": second, "stranger": stranger}).start()
    shop.post_message(whatsapp_message("15555550102", "hello"), number="222")
    shop.post_message(whatsapp_message("15555550103", "hello"), number="333")
    assert [shop.chat(customer)["channel"] for customer in ("15555550102", "15555550103")] == [
        "second",
        "shop",
    ]


@pytest.mark.skipif(not SAMPLES.exists(), reason="the public samples are not beside this checkout")
def test_every_public_sample_is_acknowledged_and_its_text_shown(shop):
    def customer_words(value):
        for key, inner in value.items() if isinstance(value, dict) else ():
            if key in ("body", "caption", "title", "description", "text", "emoji") and isinstance(inner, str):
                yield inner
            elif key not in ("referral", "system", "nfm_reply"):
                yield from customer_words(inner)

    expected, posted = [], 0
    for path in sorted((SAMPLES / "whatsapp/pywa/updates").glob("*.json")):
        for body in json.loads(path.read_text()).values():
            for message in body["entry"][0]["changes"][0]["value"].get("messages", []):
                message["id"] = uuid.uuid4().hex
                expected += customer_words(message)
            assert shop.post_whatsapp(json.dumps(body).encode()).status == 200
            posted += 1
    shown = "\n".join(
        text for item in shop.conversations() for text in texts(shop.get(f"/conversations/{item['id']}"))
    )
    assert posted == 74 and len(expected) > 12
    assert [
        word for word in [*expected, "Comment Text", "Facebook HQ", "Chandler Bing"] if word not in shown
    ] == []


def test_half_an_emoji_does_not_cost_the_batch(shop):
    messages = [whatsapp_message("15550", "hi \ud83d"), whatsapp_message("15551", "how much 😀 \\ud83d")]
    assert shop.post_whatsapp(whatsapp_body([whatsapp_change(messages=messages)])).status == 200
    assert [texts(shop.chat(customer)) for customer in ("15550", "15551")] == [
        ["hi "],
        ["how much 😀 \\ud83d"],
    ]


def test_captions_buttons_forms_and_orders_are_routed(shop):
    form = {"type": "nfm_reply", "nfm_reply": {"response_json": json.dumps({"question": "any discount?"})}}
    cases = [
        ({"type": "image", "image": {"caption": "price of this?"}}, "quote"),
        ({"type": "image", "image": {"caption": "done"}}, "no_text"),
        ({"type": "button", "button": {"text": "Today's gold rate"}}, "rate_today"),
        ({"type": "interactive", "interactive": form}, "discount"),
        ({"type": "order", "order": {"product_items": [{"quantity": 1}]}}, "quote"),
    ]
    for index, (content, reason) in enumerate(cases):
        shop.post_message(whatsapp_message(f"1555{index}", **content))
        assert shop.chat(f"1555{index}")["escalation"]["reason"] == reason


def test_errors_beside_a_message_explain_its_missing_content(shop):
    errors = [{"code": 131052, "title": "Media file size too big"}]
    shop.post_message(whatsapp_message("15555550100", type="document"), errors=errors)
    assert "131052" in shop.chat("15555550100")["messages"][0]["context"]


def test_a_thousand_updates_in_one_post_and_a_removed_reaction(shop):
    removal = {"type": "reaction", "reaction": {"message_id": "wamid.1"}}
    changes = [whatsapp_change(messages=[whatsapp_message(f"1555{n}", **removal)]) for n in range(1000)]
    assert shop.post_whatsapp(whatsapp_body(changes)).status == 200
    assert shop.settle() == 1000 and not any(item["open"] for item in shop.conversations())


def test_a_second_numbers_notices_are_its_own_and_erasure_reaches_every_channel(idle):
    phone = "15557770123"
    shop = idle.configure(
        channels={"second": {**idle.settings["channels"]["shop"], "phone_number_id": "222"}}
    ).start()
    shop.post_message(whatsapp_message(phone, "hello"), number="222")
    shop.post_whatsapp(whatsapp_body([whatsapp_change(number="222", errors=[{"code": 130429}])]))
    assert shop.chat("platform")["channel"] == "second"
    shop.post_whatsapp(b'{"from": "%s", "cut' % phone.encode())
    shop.api("POST", f"/conversations/{shop.chat(phone)['id']}/erase", {})
    assert not shop.sql("SELECT 1 FROM messages WHERE instr(detail, ?)", phone)
