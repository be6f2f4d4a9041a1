"""Who a WhatsApp message is from, and what it does besides asking."""

import json
import time

import pytest

from tests.support.peers import Recorder
from tests.support.shop import wait_for
from tests.support.wire import whatsapp_body, whatsapp_change, whatsapp_message

PHONE, NEW_PHONE, USER_ID, NEW_USER_ID = "15555550100", "15555550199", "US.111", "US.999"
HOURS, ADDRESS = "What time do you open?", "Where is your shop?"


def post(shop, field, **value):
    assert shop.post_whatsapp(whatsapp_body([whatsapp_change(field=field, **value)])).status == 200


def only_chat(shop):
    (item,) = shop.conversations()
    return shop.get(f"/conversations/{item['id']}")


def test_a_phone_a_user_id_and_then_both_are_one_customer(shop):
    shop.post_message(whatsapp_message(PHONE, HOURS))
    shop.post_message(
        whatsapp_message(None, "how much?", from_user_id=USER_ID),
        contacts=[{"user_id": USER_ID, "profile": {"username": "pearl"}}],
    )
    assert [item["customer"] for item in shop.conversations()] == [
        {"id": USER_ID, "name": "pearl"},
        {"id": PHONE, "name": None},
    ]
    shop.post_message(whatsapp_message(PHONE, "hello?", from_user_id=USER_ID))
    shop.post_message(whatsapp_message(None, "anyone there", from_user_id=USER_ID))
    chat = only_chat(shop)
    assert (chat["customer"]["id"], len(chat["messages"]), chat["escalation"]["team"]) == (PHONE, 4, "sales")


@pytest.mark.parametrize("new_number_writes_first", [False, True])
def test_a_changed_number_stays_one_customer_and_gets_the_reply(shop, new_number_writes_first):
    shop.post_message(whatsapp_message(PHONE, HOURS, from_user_id=USER_ID))
    if new_number_writes_first:
        shop.says(NEW_PHONE, ADDRESS)
    system = {
        "type": "user_changed_number",
        "wa_id": NEW_PHONE,
        "user_id": NEW_USER_ID,
        "previous_user_id": USER_ID,
    }
    shop.post_message(whatsapp_message(PHONE, type="system", system=system))
    shop.post_message(whatsapp_message(PHONE, "thanks", from_user_id=USER_ID))
    shop.says(NEW_PHONE, "hello")
    assert shop.approve(only_chat(shop)).status == 200
    shop.outcome(NEW_PHONE)
    assert [to for to, _ in shop.delivered()] == [NEW_PHONE]


def test_a_new_user_id_drops_the_old_phone_and_a_queued_reply_to_it(idle):
    shop = idle.configure(sending={"undo_seconds": 600}).start()
    shop.post_message(whatsapp_message(PHONE, HOURS, from_user_id=USER_ID))
    shop.approve(only_chat(shop))
    shop.post_message(
        whatsapp_message(
            None,
            type="system",
            system={"type": "user_changed_user_id", "user_id": NEW_USER_ID, "previous_user_id": USER_ID},
        )
    )
    shop.settle()
    shop.stop().sql("UPDATE outbox SET due_at = 0")
    assert "number has changed" in shop.start().outcome(NEW_USER_ID, "failed")["cause"] and shop.calls() == []


@pytest.mark.parametrize("order", [(0, 1), (1, 0), (0, 1, 0)])
def test_a_phone_number_that_has_passed_to_someone_else_is_not_written_to(shop, order):
    for who in order:
        at = str(int(time.time()) - (100, 0)[who])
        shop.post_message(
            whatsapp_message(PHONE, "hello", from_user_id=(USER_ID, NEW_USER_ID)[who], timestamp=at)
        )
    assert sorted(item["customer"]["id"] for item in shop.conversations()) == [PHONE, USER_ID]
    shop.reply(shop.chat(USER_ID), "Private")
    body = json.loads(wait_for(shop.calls)[0]["body"])
    assert (body.get("to"), body["recipient"]) == (None, USER_ID)


def test_number_changes_in_the_wrong_order_end_at_the_newest(shop):
    shop.post_message(whatsapp_message(PHONE, HOURS, from_user_id=USER_ID))
    for old, old_id, new, new_id in [
        ("1555", "US.5", NEW_PHONE, NEW_USER_ID),
        (PHONE, USER_ID, "1555", "US.5"),
    ]:
        system = {"type": "user_changed_number", "wa_id": new, "user_id": new_id, "previous_user_id": old_id}
        shop.post_message(whatsapp_message(old, type="system", system=system))
    chat = only_chat(shop)
    assert chat["customer"]["id"] == NEW_PHONE
    assert shop.api("POST", f"/conversations/{chat['id'] + 1}/erase", {}).status == 409


def test_the_older_notices_of_a_changed_number_and_identity(shop):
    for system in (
        {"type": "customer_identity_changed", "wa_id": PHONE},
        {"type": "customer_changed_number", "wa_id": NEW_PHONE},
    ):
        shop.post_message(whatsapp_message(PHONE, type="system", system=system))
        assert only_chat(shop)["customer"]["id"] == system["wa_id"]


@pytest.mark.parametrize(
    "first, then",
    [("551187654321", "5511987654321"), ("5215512345678", "525512345678"), ("541112345678", "5491112345678")],
)
def test_a_countrys_two_spellings_match_and_the_latest_is_answered(shop, first, then):
    for phone in (first, then):
        shop.post_message(whatsapp_message(phone, "hello"))
    assert only_chat(shop)["customer"]["id"] == then


def test_quotes_forwards_products_and_ads_are_shown_but_not_routed_on(shop):
    first = whatsapp_message(PHONE, "hello")
    shop.post_message(first)
    context = {
        "id": first["id"],
        "forwarded": True,
        "referred_product": {"catalog_id": "c1", "product_retailer_id": "RING-7"},
    }
    shop.post_message(
        whatsapp_message(PHONE, HOURS, context=context, referral={"headline": "50% off, lowest price"})
    )
    chat = only_chat(shop)
    assert (chat["escalation"], chat["messages"][1]["about"]) == (None, chat["messages"][0]["id"])
    assert all(part in chat["messages"][1]["context"] for part in ("Forwarded", "RING-7", "50% off"))


def test_an_edit_replaces_and_a_revoke_withdraws(shop):
    first = whatsapp_message(PHONE, HOURS)
    shop.post_message(first)
    edit = whatsapp_message(
        PHONE,
        type="edit",
        edit={"original_message_id": first["id"], "message": {"type": "text", "text": {"body": ADDRESS}}},
    )
    shop.post_message(edit)
    assert only_chat(shop)["draft"]["text"].startswith("We are at")
    shop.post_message(whatsapp_message(PHONE, type="revoke", revoke={"original_message_id": first["id"]}))
    chat = only_chat(shop)
    assert ([message["fate"] for message in chat["messages"]], chat["open"]) == (
        ["revoked", "revoked", "stands"],
        False,
    )


def test_real_content_takes_the_place_of_its_placeholder(shop):
    shop.post_message(
        whatsapp_message(
            PHONE, id="wamid.1", type="unsupported", errors=[{"code": 131060, "title": "Unavailable"}]
        )
    )
    assert "131060" in only_chat(shop)["messages"][0]["context"]
    shop.post_message(whatsapp_message(PHONE, HOURS, id="wamid.1"))
    assert (only_chat(shop)["escalation"], only_chat(shop)["draft"]["origin"]) == (None, "faq")


def test_a_reply_from_the_phone_app_is_shown_audited_and_retires_the_draft(shop):
    chat = shop.says(PHONE, HOURS, age_seconds=3600)
    post(shop, "smb_message_echoes", message_echoes=[whatsapp_message("15550100000", "From ten.", to=PHONE)])
    after = only_chat(shop)
    assert [after["messages"][1][key] for key in ("direction", "text", "approved_by")] == [
        "out",
        "From ten.",
        None,
    ]
    assert (after["open"], after["window_ends_at"], shop.approve(chat).status) == (
        False,
        chat["window_ends_at"],
        409,
    )
    assert len(shop.audit("sent_outside")) == 1


def test_history_and_standby_cause_no_work(shop):
    thread = {
        "id": PHONE,
        "messages": [whatsapp_message(PHONE, "how much?"), whatsapp_message("15550100000", "₹500")],
    }
    post(shop, "history", history=[{"threads": [thread]}])
    post(shop, "history", messages=[whatsapp_message(PHONE, type="image", image={"caption": "price?"})])
    assert only_chat(shop)["window_ends_at"] is None
    post(shop, "standby", standby={"messages": [whatsapp_message(PHONE, "discount?")]})
    chat = only_chat(shop)
    assert [message["direction"] for message in chat["messages"]] == ["in", "out", "in", "in"]
    assert (chat["open"], chat["escalation"], shop.settle()) == (False, None, 0)


def test_only_messages_and_calls_open_the_window(shop):
    chat = shop.says(PHONE, HOURS, age_seconds=25 * 3600)
    shop.post_message(whatsapp_message(PHONE, type="reaction", reaction={"emoji": "👍"}))
    assert shop.approve(only_chat(shop)).status == 409
    post(
        shop,
        "calls",
        calls=[
            {
                "id": "wacid.1",
                "from": PHONE,
                "direction": "USER_INITIATED",
                "event": "connect",
                "timestamp": int(time.time()),
            }
        ],
    )
    assert (
        only_chat(shop)["window_ends_at"] > chat["window_ends_at"]
        and shop.approve(only_chat(shop)).status == 200
    )


def test_a_typed_stop_binds_until_the_customer_writes_again(shop):
    chat = shop.draft(shop.says(PHONE, "STOP", age_seconds=5), "Are you sure?")
    assert (chat["opted_out"], shop.approve(chat).status) == ("everything", 409)
    chat = shop.says(PHONE, HOURS)
    assert (chat["opted_out"], shop.approve(chat).status) == ("marketing", 200)


def test_throughput_and_one_customers_burst_hold_up_nobody(shop):
    chat = shop.says(PHONE, "Do you have anklets?")
    for number in range(47):
        shop.reply(chat, "Part " + "i" * (number + 1))
    others = [shop.says(f"1666{number}", "hello") for number in range(3)]
    assert {shop.approve(other).status for other in others} == {200}
    wait_for(
        lambda: len([to for to, _ in shop.delivered() if to != PHONE]) == 3 and len(shop.delivered()) >= 48
    )
    assert all(call["delivered"] for call in shop.calls())


@pytest.mark.parametrize("kind, fate", [("revoke", "revoked"), ("edit", "replaced")])
def test_an_edit_or_a_revoke_can_come_before_its_original(shop, kind, fate):
    original = whatsapp_message(PHONE, HOURS)
    change = {"original_message_id": original["id"], "message": {"type": "text", "text": {"body": ADDRESS}}}
    for message in (whatsapp_message(PHONE, type=kind, **{kind: change}), original, original):
        shop.post_message(message)
    chat = only_chat(shop)
    assert [message["fate"] for message in chat["messages"]] == ["stands", fate]
    assert chat["draft"] is None if kind == "revoke" else chat["draft"]["text"].startswith("We are at")


def test_a_placeholder_after_its_content_is_a_repeat(shop):
    shop.post_message(whatsapp_message(PHONE, HOURS, id="wamid.1"))
    shop.post_message(whatsapp_message(PHONE, id="wamid.1", type="unsupported", errors=[{"code": 131060}]))
    assert (len(only_chat(shop)["messages"]), only_chat(shop)["escalation"]) == (1, None)


def test_history_does_not_swallow_the_live_copy_of_a_message(shop):
    message = whatsapp_message(PHONE, "how much is the ring?")
    for field in ("history", "messages", "history"):
        post(shop, field, messages=[message])
    chat = only_chat(shop)
    assert ([one["fate"] for one in chat["messages"]], chat["escalation"]["team"]) == (
        ["replaced", "stands"],
        "sales",
    )


@pytest.mark.parametrize(
    "echo", [{"type": "reaction", "reaction": {"emoji": "👍"}}, {"text": "Earlier", "timestamp": "1700000000"}]
)
def test_a_reaction_or_an_older_reply_from_the_phone_app_answers_nothing(shop, echo):
    before = shop.draft(shop.says(PHONE, "how much is the ring?"), "Let me check.")
    post(shop, "smb_message_echoes", message_echoes=[whatsapp_message("15550100000", to=PHONE, **echo)])
    after = only_chat(shop)
    assert len(after["messages"]) == 2
    assert all(after[key] == before[key] for key in ("open", "draft", "escalation"))


def test_the_latest_choice_about_marketing_wins_in_any_order(shop):
    def choose(value, age):
        choice = {"wa_id": PHONE, "value": value, "timestamp": int(time.time()) - age}
        post(shop, "user_preferences", user_preferences=[choice])
        return only_chat(shop)["opted_out"]

    choices = [("stop", 50), ("resume", 60), ("signup", 40), ("stop", 45)]
    assert [choose(*choice) for choice in choices] == ["marketing", "marketing", "none", "none"]
    shop.says(PHONE, "STOP")
    assert choose("resume", 30) == "everything"


def test_a_messaging_account_is_named_and_a_held_message_counts_as_accepted(idle):
    held = {"messages": [{"id": "wamid.1", "message_status": "held_for_quality_assessment"}]}
    bodies = []
    with Recorder(lambda received: bodies.append(received.body) or (200, held)) as platform:
        idle.settings["channels"]["shop"].update(api_url=platform.url, messaging_account_id="777")
        shop = idle.configure().start()
        shop.approve(shop.says(PHONE, HOURS))
        shop.outcome(PHONE, "sent")
    assert [json.loads(body)["messaging_account_id"] for body in bodies if body] == ["777"]


def test_a_file_too_large_for_whatsapp_goes_to_a_person(shop):
    shop.post_message(
        whatsapp_message(PHONE, type="video", video={}, errors=[{"code": 131052, "title": "Too big"}])
    )
    chat = only_chat(shop)
    assert chat["escalation"]["team"] == "front_desk" and "131052" in chat["messages"][0]["context"]


def test_price_words_do_not_hide_a_stop(shop):
    expected = {
        "Stop promotions": ("marketing", "front_desk"),
        "Stop sending me offers": ("marketing", "front_desk"),
        "No more promotions please": ("marketing", "front_desk"),
        "别再给我发优惠了": ("marketing", "front_desk"),
        "offers mat bhejo": ("marketing", "front_desk"),
        "How much is the ring? And stop sending me offers": ("marketing", "sales"),
        "Are there no more offers?": ("none", "sales"),
        "When do you stop the offers?": ("none", "sales"),
        "取消": ("none", "front_desk"),
    }
    chats = {text: shop.says(f"1555{number}", text) for number, text in enumerate(expected)}
    assert {text: (chat["opted_out"], chat["escalation"]["team"]) for text, chat in chats.items()} == expected


def test_the_other_responders_answer_retires_our_draft(shop):
    chat = shop.says(PHONE, HOURS, age_seconds=5)
    post(shop, "standby", standby={"message_echoes": [whatsapp_message("15550100000", "At ten", to=PHONE)]})
    assert only_chat(shop)["draft"] is None and shop.approve(chat).status == 409
