import time

import pytest

from tests.support import wire

CUSTOMER = "15555550100"
HOURS, ADDRESS, UNKNOWN, PRICE = (
    "What time do you open?",
    "Where is your shop?",
    "Do you have anklets?",
    "How much is this ring?",
)


def where(chat):
    escalation = chat["escalation"] and (chat["escalation"]["team"], chat["escalation"]["reason"])
    return escalation, chat["draft"] and chat["draft"]["origin"]


def test_each_kind_of_message(shop):
    cases = {
        "What is the gold rate today?": (("sales", "rate_today"), None),
        "making charges kitna hai": (("sales", "making_charges"), None),
        "这个多少钱": (("sales", "quote"), None),
        "How much will you give for my old bangles": (("sales", "exchange_value"), None),
        "कुछ छूट मिलेगी?": (("sales", "discount"), None),
        "Hi, what time do you open? And the price of that chain": (("sales", "quote"), None),
        HOURS: (None, "faq"),
        UNKNOWN: (("front_desk", "unknown"), "holding"),
        "The ring arrived broken": (("front_desk", "complaint"), "holding"),
        "STOP": (("front_desk", "opt_out"), None),
        "Hello!": (None, "greeting"),
        "thank you so much 🙏": (None, None),
        "ok": (None, None),
        "😡😡": (("front_desk", "complaint"), "holding"),
        "¿A qué hora abren ustedes mañana?": (("front_desk", "foreign"), "holding"),
    }
    assert {text: where(shop.says(f"1555{index}", text)) for index, text in enumerate(cases)} == cases


def test_drafts_come_in_the_customers_language(shop):
    expected = {
        HOURS: "We are open",
        "dukaan kitne baje khulti hai": "Hum Monday",
        "दुकान कब खुलती है": "हम सोमवार",
        "你們有翡翠嗎": "您的消息",
    }
    for index, (text, opening) in enumerate(expected.items()):
        assert shop.says(f"1555{index}", text)["draft"]["text"].startswith(opening)


def test_small_talk_replaces_nothing(shop):
    first = shop.says(CUSTOMER, HOURS)
    shop.post_message(wire.whatsapp_message(CUSTOMER, type="sticker", sticker={"id": "1"}))
    shop.post_message(wire.whatsapp_message(CUSTOMER, type="reaction", reaction={"emoji": "👍"}))
    later = shop.says(CUSTOMER, "hello?", "??", "thanks")
    assert (later["draft"]["id"], later["escalation"]) == (first["draft"]["id"], None)


def test_one_draft_aims_at_all_unanswered_messages_and_the_rest_stay_open(shop):
    chat = shop.says(CUSTOMER, UNKNOWN, HOURS, ADDRESS)
    assert "We are open" in chat["draft"]["text"] and "Example Lane" in chat["draft"]["text"]
    assert chat["draft"]["answers"] == [message["id"] for message in chat["messages"][1:]]
    assert shop.approve(chat, "desk").status == 200
    chat = shop.chat(CUSTOMER)
    assert [message["text"] for message in chat["messages"] if message.get("open")] == [UNKNOWN]
    assert chat["open"] and chat["escalation"]["ends_at"] is None


def test_a_holding_phrase_answers_nothing(shop):
    assert shop.approve(shop.says(CUSTOMER, UNKNOWN)).status == 200
    chat = shop.chat(CUSTOMER)
    assert chat["open"] and chat["draft"] is None and chat["escalation"]["ends_at"] is None


def test_a_new_message_keeps_a_persons_edit(shop):
    edited = shop.draft(shop.says(CUSTOMER, UNKNOWN), "Yes, in silver.")
    chat = shop.says(CUSTOMER, HOURS)
    assert chat["draft"]["id"] == edited["draft"]["id"]
    assert shop.approve(chat).status == 200
    assert shop.chat(CUSTOMER)["draft"]["text"].startswith("We are open")


def test_follow_ups_stay_with_sales_but_an_faq_is_anyones(shop):
    assert where(shop.says(CUSTOMER, UNKNOWN, PRICE)) == (("sales", "quote"), None)
    assert where(shop.says(CUSTOMER, "and in rose gold?", "it arrived broken")) == (("sales", "quote"), None)
    chat = shop.says(CUSTOMER, HOURS)
    assert where(chat) == (("sales", "quote"), "faq")
    assert shop.approve(chat, "desk").status == 200
    assert shop.chat(CUSTOMER)["escalation"]["ends_at"] is None


def test_an_escalation_ends_after_twelve_silent_hours(shop):
    shop.reply(shop.says(CUSTOMER, PRICE), "It is on the tag.", "sales")
    ((ends_at,),) = shop.sql("SELECT ends_at - first_reply_at FROM escalations")
    assert ends_at == 12 * 3600 * 1000
    assert shop.says(CUSTOMER, "and the other one?")["escalation"]["ends_at"] is None
    shop.reply(shop.chat(CUSTOMER), "The same.", "sales")
    shop.sql("UPDATE escalations SET ends_at = ?", int(time.time() * 1000) - 1)
    assert shop.chat(CUSTOMER)["escalation"] is None
    assert where(shop.says(CUSTOMER, UNKNOWN)) == (("front_desk", "unknown"), "holding")


@pytest.mark.parametrize(
    "asked, answer, by, expected",
    [
        (PRICE, "It is on the tag.", "sales", "sales"),
        (UNKNOWN, "Shall I keep one?", "desk", "front_desk"),
        (UNKNOWN, "We do.", "desk", None),
    ],
)
def test_ok_goes_to_whoever_asked_or_quoted(shop, asked, answer, by, expected):
    chat = shop.says(CUSTOMER, asked)
    shop.reply(chat, answer, by)
    assert shop.api("POST", f"/conversations/{chat['id']}/resolve").json["escalation"] is None
    chat = shop.says(CUSTOMER, "Ok")
    assert chat["draft"] is None
    assert (chat["escalation"] and (chat["escalation"]["team"], chat["escalation"]["assignee"])) == (
        expected and (expected, by)
    )


def test_no_reply_needed_is_audited(shop):
    chat = shop.says(CUSTOMER, UNKNOWN)
    closed = shop.api("POST", f"/conversations/{chat['id']}/no-reply", by="desk").json
    assert (closed["open"], closed["draft"], closed["escalation"]) == (False, None, None)
    (entry,) = shop.audit("conversation_closed")
    assert (entry["by"]["name"], entry["details"]["why"]) == ("desk", "no_reply_needed")


def test_queues_and_pages(shop):
    for index, text in enumerate([PRICE, HOURS, UNKNOWN, "thanks"]):
        shop.says(f"1555{index}", text)
    queues = {"sales": ["15550"], "front_desk": ["15552"], "to_approve": ["15551", "15552"]}
    assert {
        name: [item["customer"]["id"] for item in shop.conversations("queue=" + name)] for name in queues
    } == queues
    first = shop.get("/conversations?limit=2")
    second = shop.get("/conversations?limit=2&cursor=" + first["next"])
    assert (len({item["id"] for item in first["items"] + second["items"]}), second["next"]) == (4, None)
    assert [
        shop.api("GET", "/conversations?" + query).status for query in ("limit=201", "cursor=x", "queue=y")
    ] == [400] * 3
