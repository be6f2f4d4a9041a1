"""Neither platform promises an order, so each of these is tried out of order."""

import itertools
import json
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.e2e.test_account_faults import pause_of
from tests.e2e.test_whatsapp_customers import ADDRESS, HOURS, PHONE, only_chat, post
from tests.support.peers import Recorder
from tests.support.shop import request, wait_for
from tests.support.wire import wechat_callback, wechat_xml, whatsapp_message

BUSINESS = "15550100000"


def ago(seconds):
    return str(int(time.time()) - seconds)


def edit_of(original, age, content):
    edit = {"original_message_id": original["id"], "message": content}
    return whatsapp_message(original["from"], type="edit", timestamp=ago(age), edit=edit)


def words(text):
    return {"type": "text", "text": {"body": text}}


@pytest.mark.parametrize("second", [{}, {"hang_up": True, "deliver": True}])
def test_a_refused_attempts_status_does_not_fail_the_next(shop, second):
    shop.fault(error=130429)
    shop.fault(receipt=False, **second)
    shop.approve(shop.says(PHONE, HOURS))
    before = shop.outcome(PHONE, "sent", "unknown")["state"]
    first, last = (json.loads(call["body"])["biz_opaque_callback_data"] for call in shop.calls())
    shop.post_status(id="wamid.1", status="failed", biz_opaque_callback_data=first, errors=[{"code": 130429}])
    assert shop.replies(PHONE)[0]["state"] == before
    shop.post_status(id="wamid.2", status="failed", biz_opaque_callback_data=last, errors=[{"code": 131000}])
    assert shop.replies(PHONE)[0]["state"] == "failed" and len(shop.calls()) == 2


@pytest.mark.parametrize("revoked", [False, True])
def test_edits_and_a_revoke_in_every_order(shop, revoked):
    for number, order in enumerate(itertools.permutations(range(3 + revoked))):
        phone = f"155555502{number:02}"
        original = whatsapp_message(phone, "Can I pay by card?", timestamp=ago(60))
        revoke = whatsapp_message(phone, type="revoke", revoke={"original_message_id": original["id"]})
        versions = [
            original,
            edit_of(original, 40, words(HOURS)),
            edit_of(original, 20, words(ADDRESS)),
            revoke,
        ]
        for index in order:
            shop.post_message(versions[index])
        chat = shop.chat(phone)
        standing = [one["text"] for one in chat["messages"] if one["fate"] == "stands"]
        assert standing == (["Deleted a message"] if revoked else [ADDRESS]), order
        assert not chat["open"] if revoked else shop.approve(chat).status == 200, order


def test_an_edited_caption_leaves_its_picture_with_a_person(shop):
    original = whatsapp_message(PHONE, type="image", image={"caption": "done"})
    shop.post_message(original)
    shop.post_message(edit_of(original, 0, {"type": "image", "image": {"caption": "thanks"}}))
    assert only_chat(shop)["escalation"]["reason"] == "no_text"


def test_a_question_that_comes_after_its_answer_from_the_phone_app(shop):
    echo = whatsapp_message(BUSINESS, "From ten.", to=PHONE, timestamp=ago(10))
    post(shop, "smb_message_echoes", message_echoes=[echo])
    shop.post_message(whatsapp_message(PHONE, HOURS, timestamp=ago(60)))
    chat = only_chat(shop)
    assert not chat["open"] and chat["window_ends_at"]
    assert shop.says(PHONE, ADDRESS)["draft"]["text"].startswith("We are at")


def test_an_echo_retires_a_persons_draft_too(shop):
    chat = shop.draft(shop.says(PHONE, "hello", age_seconds=60), "Hello, how can we help?")
    post(shop, "smb_message_echoes", message_echoes=[whatsapp_message(BUSINESS, "Hi there", to=PHONE)])
    shop.settle()
    assert shop.approve(chat).status == 409


def test_synced_history_goes_before_the_live_messages(shop):
    shop.says(PHONE, HOURS)
    old = [whatsapp_message(PHONE, str(days), timestamp=ago(86400 * days)) for days in (2, 5, 1, 4, 3)]
    post(shop, "history", history=[{"threads": [{"id": PHONE, "messages": old}]}])
    path, texts, cursor = f"/conversations/{only_chat(shop)['id']}", [], ""
    while cursor is not None:
        page = shop.get(f"{path}?limit=2&cursor={cursor}")
        texts, cursor = [one["text"] for one in page["messages"]] + texts, page["earlier"]
    assert texts == ["5", "4", "3", "2", "1", HOURS]


def test_only_the_customers_latest_message_respells_their_number(shop):
    received, other = "551187654321", "5511987654321"
    shop.says(received, HOURS)
    old = whatsapp_message(other, "old", timestamp=ago(86400 * 99))
    post(shop, "history", history=[{"threads": [{"id": other, "messages": [old]}]}])
    post(shop, "smb_message_echoes", message_echoes=[whatsapp_message(BUSINESS, "Hi", to=other)])
    shop.post_message(whatsapp_message(other, "late", timestamp=ago(600)))
    assert only_chat(shop)["customer"]["id"] == received


def test_a_sealed_callback_is_dropped_once_it_is_read(shop):
    shop.post_wechat(wechat_xml("oCustomer", "你好"), aes_key="B" * 43)
    assert shop.api("POST", f"/conversations/{shop.chat('platform')['id']}/resolve").status == 200
    shop.settings["channels"]["oa"]["aes_key"] = "B" * 43
    shop.stop().configure().start().chat("oCustomer")
    kept = shop.chat("platform")
    assert not kept["open"] and [one["detail"] for one in kept["messages"]] == [None]


def test_within_an_unsubscribes_second_only_a_follow_brings_the_customer_back(shop):
    def event(name):
        shop.post_wechat(wechat_xml("oCustomer", MsgType="event", Event=name, CreateTime=at))
        return [item["customer"]["id"] for item in shop.conversations()]

    at = int(ago(5))
    assert event("unsubscribe") == event("LOCATION") == ["erased"]
    assert event("subscribe") == ["oCustomer", "erased"]


@pytest.mark.parametrize("customer, code", [("oCustomer", 45047), ("oCustomer", 45015), (PHONE, 131047)])
def test_the_platforms_word_on_the_window_counts_until_the_customer_writes(shop, customer, code):
    shop.fault(error=code)
    shop.reply(shop.says(customer, HOURS), "Soon")
    shop.outcome(customer, "failed")
    assert shop.approve(shop.draft(shop.chat(customer), "Soon")).status == 409
    shop.reply(shop.says(customer, "Anyone?"), "Yes")
    wait_for(shop.delivered)


def last_reference(shop):
    return json.loads(shop.calls()[-1]["body"])["biz_opaque_callback_data"]


@pytest.mark.parametrize("kind", ["edit", "revoke"])
def test_an_edit_or_revoke_that_names_nothing_changes_nothing(shop, kind):
    shop.says(PHONE, HOURS)
    shop.post_message(whatsapp_message(PHONE, type=kind))
    chat = shop.chat(PHONE)
    assert chat["draft"]["origin"] == "faq" and chat["escalation"]["reason"] == "unreadable"
    assert [one["fate"] for one in chat["messages"]] == ["stands"] * 2


@pytest.mark.parametrize("early", [False, True])
def test_a_failed_status_teaches_what_a_refusal_does(shop, early):
    for number, code in enumerate((131047, 131050, 131042)):
        phone, failed = f"1555555020{number}", {"id": f"wamid.{number}", "errors": [{"code": code}]}
        shop.fault(status=200, body=json.dumps({"messages": [{"id": failed["id"]}]}))
        if early:
            shop.post_status(status="failed", **failed)
        shop.approve(shop.says(phone, HOURS))
        shop.outcome(phone)
        shop.post_status(status="failed", **failed)
    assert shop.approve(shop.draft(shop.chat("15555550200"), "Soon")).status == 409
    assert shop.chat("15555550201")["opted_out"] == "marketing" and pause_of(shop)


def test_a_pause_that_a_status_began_ends_only_with_a_status(shop):
    for _ in range(2):
        shop.fault(receipt=False)
    shop.approve(shop.says(PHONE, HOURS))
    shop.outcome(PHONE, "sent")
    errors = [{"code": 131042}]
    shop.post_status(
        id="wamid.1", status="failed", biz_opaque_callback_data=last_reference(shop), errors=errors
    )
    for number in range(3):
        shop.approve(shop.says(f"1555555020{number}", HOURS))
    shop.stop().start().outcome("15555550200", "sent")
    assert pause_of(shop) and len(shop.calls()) == 2
    shop.post_status(id="wamid.2", status="sent", biz_opaque_callback_data=last_reference(shop))
    wait_for(lambda: len(shop.calls()) == 4)


@pytest.mark.parametrize("arrived, status", [(False, "sent"), (True, "failed")])
def test_a_status_overrides_a_persons_finding(shop, arrived, status):
    shop.fault(hang_up=True)
    shop.approve(shop.says(PHONE, HOURS))
    shop.api("POST", f"/messages/{shop.outcome(PHONE, 'unknown')['id']}/outcome", {"arrived": arrived})
    shop.post_status(id="wamid.1", status=status, biz_opaque_callback_data=last_reference(shop))
    chat = shop.chat(PHONE)
    assert (chat["messages"][1]["state"], chat["open"]) == (status, arrived)


def test_both_spellings_count_when_merging_and_when_a_number_changes_hands(shop):
    short, long = "551187654321", "5511987654321"
    shop.post_message(whatsapp_message(short, "hello", timestamp=ago(300)))
    shop.post_message(whatsapp_message(None, "thanks", from_user_id="BR.1", timestamp=ago(200)))
    shop.post_message(whatsapp_message(long, "thanks", from_user_id="BR.1", timestamp=ago(100)))
    assert only_chat(shop)["customer"]["id"] == long
    shop.post_message(whatsapp_message(short, "hello", from_user_id="BR.2"))
    assert [item["customer"]["id"] for item in shop.conversations()] == [short, "BR.1"]


def test_a_number_given_up_long_ago_is_someone_elses(shop):
    moved = {"type": "user_changed_number", "wa_id": "15555550199"}
    shop.post_message(whatsapp_message(PHONE, type="system", timestamp=ago(90 * 86400), system=moved))
    shop.post_message(whatsapp_message(PHONE, HOURS))
    assert [item["customer"]["id"] for item in shop.conversations()] == [PHONE, "15555550199"]


def test_a_stop_during_standby_binds_and_one_in_old_history_does_not(shop):
    old = whatsapp_message(PHONE, "STOP", timestamp=ago(86400))
    post(shop, "history", history=[{"threads": [{"id": PHONE, "messages": [old]}]}])
    assert only_chat(shop)["opted_out"] == "none"
    post(shop, "standby", standby={"messages": [whatsapp_message(PHONE, "STOP")]})
    assert only_chat(shop)["opted_out"] == "everything"


def test_a_stale_unsubscribe_spares_a_customer_whose_quota_is_spent(shop):
    shop.fault(error=45047)
    shop.reply(shop.says("oCustomer", HOURS), "Soon")
    shop.outcome("oCustomer", "failed")
    shop.post_wechat(wechat_xml("oCustomer", MsgType="event", Event="unsubscribe", CreateTime=int(ago(15))))
    assert only_chat(shop)["customer"]["id"] == "oCustomer"


def test_overlapping_wechat_redeliveries_are_stored_once(shop):
    message = wechat_xml("oCustomer", "你好")
    with ThreadPoolExecutor(4) as pool:
        assert [answer.body for answer in pool.map(shop.post_wechat, [message] * 4)] == [b"success"] * 4
    assert shop.settle() == 1


def standing(chat):
    return sorted(message["text"] for message in chat["messages"] if message["fate"] == "stands")


@pytest.mark.parametrize("change", ["revoke", "edit"])
def test_every_copy_of_a_message_and_its_change_in_every_order(shop, change):
    for number, order in enumerate(itertools.permutations(range(4))):
        phone = f"155555503{number:02}"
        content = whatsapp_message(phone, HOURS, timestamp=ago(60))
        placeholder = whatsapp_message(phone, id=content["id"], timestamp=ago(60), type="unsupported")
        revoke = whatsapp_message(phone, type="revoke", revoke={"original_message_id": content["id"]})
        changed = revoke if change == "revoke" else edit_of(content, 20, words(ADDRESS))
        steps = [
            ("history", content),
            ("messages", placeholder),
            ("messages", content),
            ("messages", changed),
        ]
        for field, message in (steps[index] for index in order):
            post(shop, field, messages=[message])
        assert standing(shop.chat(phone)) == ["Deleted a message" if change == "revoke" else ADDRESS], order


@pytest.mark.parametrize("order", [1, -1])
def test_history_gives_a_placeholder_its_words(shop, order):
    content = whatsapp_message(PHONE, "how much is the ring?")
    steps = [
        ("history", content),
        ("messages", whatsapp_message(PHONE, id=content["id"], type="unsupported")),
    ]
    for field, message in steps[::order] * 2:
        post(shop, field, messages=[message])
    assert standing(only_chat(shop)) == ["", "how much is the ring?"] and only_chat(shop)["open"]
    shop.post_message(content)
    assert standing(only_chat(shop)) == ["how much is the ring?"]


def resume_marketing(shop, age):
    choice = {"wa_id": PHONE, "category": "marketing_messages", "value": "resume", "timestamp": int(ago(age))}
    post(shop, "user_preferences", user_preferences=[choice])


def test_a_late_marketing_refusal_yields_to_a_newer_resume(shop):
    shop.fault(receipt=False)
    shop.approve(shop.says(PHONE, HOURS))
    shop.outcome(PHONE, "sent")
    time.sleep(1)
    resume_marketing(shop, 0)
    reference = last_reference(shop)
    shop.post_status(id="w.1", status="failed", biz_opaque_callback_data=reference, errors=[{"code": 131050}])
    assert only_chat(shop)["opted_out"] == "none"


def test_resuming_marketing_lifts_no_typed_stop(shop):
    shop.post_message(whatsapp_message(PHONE, "STOP", timestamp=ago(60)))
    resume_marketing(shop, 0)
    assert only_chat(shop)["opted_out"] == "everything"


@pytest.mark.parametrize("meant", ["edit", "reaction"])
def test_an_unsupported_edit_or_reaction_opens_no_window(shop, meant):
    shop.says(PHONE, HOURS, age_seconds=25 * 3600)
    shop.post_message(whatsapp_message(PHONE, type="unsupported", unsupported={"type": meant}))
    assert shop.approve(shop.draft(only_chat(shop), "Hello")).status == 409


def test_our_call_does_not_respell_their_number(shop):
    shop.says("551187654321", HOURS)
    call = {"id": "c", "to": "5511987654321", "direction": "BUSINESS_INITIATED", "timestamp": ago(0)}
    post(shop, "calls", calls=[call])
    assert only_chat(shop)["customer"]["id"] == "551187654321"


@pytest.mark.parametrize("thread", [PHONE, "US.1"])
def test_history_of_a_customer_with_a_username(shop, thread):
    said = [whatsapp_message(None, "theirs", from_user_id="US.1"), whatsapp_message(BUSINESS, "ours")]
    post(shop, "history", history=[{"threads": [{"id": thread, "messages": said}]}])
    assert [message["direction"] for message in only_chat(shop)["messages"]] == ["in", "out"]


def test_staff_can_take_over_from_standby(shop):
    post(shop, "standby", standby={"messages": [whatsapp_message(PHONE, HOURS)]})
    assert shop.approve(shop.draft(only_chat(shop), "Hello")).status == 200


def test_a_message_forwarded_many_times_says_so(shop):
    shop.post_message(whatsapp_message(PHONE, HOURS, context={"frequently_forwarded": True}))
    assert only_chat(shop)["messages"][0]["context"] == "Forwarded many times."


@pytest.mark.parametrize("code", [45015, 45047, 43004, 48002])
def test_wechat_takes_nothing_more_until_the_customer_acts(shop, code):
    shop.fault(error=code)
    shop.reply(shop.says("oCustomer", HOURS), "Soon")
    shop.outcome("oCustomer", "failed")
    shop.post_wechat(wechat_xml("oCustomer", "an older one", CreateTime=int(ago(12))))
    assert shop.approve(shop.draft(shop.chat("oCustomer"), "Soon")).status == 409
    assert shop.approve(shop.draft(shop.says("oCustomer", HOURS), "Soon")).status == 200


@pytest.mark.parametrize("code", [40001, 40014, 42001])
def test_each_stale_token_is_replaced_and_the_reply_sent_once(shop, code):
    shop.fault(error=code)
    shop.reply(shop.says("oCustomer", HOURS), "Soon")
    assert shop.outcome("oCustomer")["state"] == "sent" and shop.delivered() == [("oCustomer", "Soon")]


def test_a_json_envelope_may_escape_any_character(shop):
    query, body = wechat_callback(wechat_xml("oCustomer", "你好"))
    encrypted = body.decode().split("<Encrypt><![CDATA[")[1].split("]]>")[0]
    escaped = '{"Encrypt": "%s"}' % "".join(f"\\u{ord(one):04x}" for one in encrypted)
    assert request(shop.webhook_port, "POST", "/webhooks/oa?" + query, escaped.encode()).status == 200
    assert shop.chat("oCustomer")["messages"][0]["text"] == "你好"


@pytest.mark.parametrize("channel", ["shop", "oa"])
def test_another_numbers_file_or_a_spent_download_quota_pauses_no_replies(idle, channel):
    def refuse(received):
        if channel == "shop":
            return 403, {"error": {"code": 10}}
        return 200, {"access_token": "T", "expires_in": 7200} if "token" in received.path[:25] else {
            "errcode": 45009
        }

    with Recorder(refuse) as platform, Recorder(lambda _: (200, b"ok")) as admin:
        idle.settings["channels"][channel]["api_url"] = platform.url
        shop = idle.configure(
            notifiers={"admin": {"type": "slack", "team": "admin", "url": admin.url}}
        ).start()
        if channel == "shop":
            shop.post_message(whatsapp_message(PHONE, type="image", image={"id": "1"}), number="999")
        else:
            shop.post_wechat(wechat_xml("oCustomer", MsgType="image", MediaId="m", MsgId=1))
            wait_for(lambda: any("cannot be downloaded" in one.json["text"] for one in admin.received))
        wait_for(lambda: only_chat(shop)["messages"][0]["media"]["cause"])
        assert not pause_of(shop, channel)


def test_a_failed_messages_own_late_sent_lifts_no_pause(shop):
    references = []
    for phone in (PHONE, "15551"):
        shop.fault(receipt=False)
        shop.approve(shop.says(phone, HOURS))
        shop.outcome(phone, "sent")
        references.append({"id": "w." + phone, "biz_opaque_callback_data": last_reference(shop)})
        shop.post_status(status="failed", errors=[{"code": 131042}], **references[-1])
        shop.sql("UPDATE pauses SET retry_at = 0, since = 0")
    shop.post_status(status="sent", **references[-1])
    assert pause_of(shop)


def test_a_late_sent_does_not_lower_what_a_person_found_delivered(shop):
    shop.fault(hang_up=True)
    shop.approve(shop.says(PHONE, HOURS))
    shop.api("POST", f"/messages/{shop.outcome(PHONE, 'unknown')['id']}/outcome", {"arrived": True})
    shop.post_status(id="w.1", status="sent", biz_opaque_callback_data=last_reference(shop))
    assert shop.replies(PHONE)[0]["state"] == "delivered"


def test_a_doctype_typed_in_a_json_callback_is_text(shop):
    query, body = wechat_callback(wechat_xml("oCustomer", "<!DOCTYPE html>"))
    encrypted = body.decode().split("<Encrypt><![CDATA[")[1].split("]]>")[0]
    clear = json.dumps({"Content": "<!DOCTYPE html>", "Encrypt": encrypted})
    assert request(shop.webhook_port, "POST", "/webhooks/oa?" + query, clear.encode()).status == 200


@pytest.mark.parametrize("event", ["subscribe", "SCAN"])
def test_a_follow_or_a_scan_allows_three_replies(idle, event):
    shop = idle.configure(sending={"undo_seconds": 600}).start()
    shop.post_wechat(wechat_xml("oCustomer", MsgType="event", Event=event, EventKey="7"))
    statuses = [shop.approve(shop.draft(shop.chat("oCustomer"), "Hello")).status for _ in range(4)]
    assert statuses == [200, 200, 200, 409]


@pytest.mark.parametrize("field", ["messages", "history"])
def test_an_old_notice_does_not_move_the_numbers_new_owner(shop, field):
    shop.post_message(whatsapp_message(PHONE, HOURS, from_user_id="US.1"))
    changed = {"type": "user_changed_number", "wa_id": "15551"}
    post(shop, field, messages=[whatsapp_message(PHONE, type="system", system=changed, timestamp=ago(9000))])
    assert only_chat(shop)["customer"]["id"] == PHONE


def test_a_reply_from_the_phone_app_stops_one_that_waits_to_go(shop):
    shop.fault(error=190)
    shop.approve(shop.says(PHONE, HOURS))
    wait_for(lambda: pause_of(shop))
    time.sleep(1)
    post(shop, "smb_message_echoes", message_echoes=[whatsapp_message(BUSINESS, "At ten", to=PHONE)])
    shop.settle()
    shop.api("POST", "/channels/shop/resume")
    wait_for(lambda: shop.replies(PHONE)[0]["state"] == "failed")
    assert shop.delivered() == []


def test_an_edit_that_the_phone_app_has_answered_is_not_drafted_for(shop):
    original = whatsapp_message(PHONE, HOURS, timestamp=ago(60))
    shop.post_message(original)
    post(shop, "smb_message_echoes", message_echoes=[whatsapp_message(BUSINESS, "Here", to=PHONE)])
    shop.post_message(edit_of(original, 30, words(ADDRESS)))
    assert only_chat(shop)["draft"] is None


def test_an_edit_in_history_closes_no_waiting_question(shop):
    original = whatsapp_message(PHONE, HOURS, timestamp=ago(60))
    shop.post_message(original)
    post(shop, "history", messages=[edit_of(original, 30, words(ADDRESS))])
    assert only_chat(shop)["open"]


def test_content_follows_a_message_that_came_without_any(shop):
    content = whatsapp_message(PHONE, HOURS)
    shop.post_message({key: content[key] for key in content if key != "text"}, errors=[{"code": 131060}])
    shop.post_message(content)
    assert standing(shop.chat(PHONE)) == [HOURS]


def test_a_file_outlasts_a_day_of_account_fault(idle):
    with Recorder(lambda _: (401, {"error": {"code": 190}})) as platform:
        idle.settings["channels"]["shop"]["api_url"] = platform.url
        shop = idle.configure().start()
        shop.post_message(whatsapp_message(PHONE, type="image", image={"id": "1"}))
        wait_for(lambda: pause_of(shop))
        shop.stop().sql("UPDATE media SET attempts = 40, due_at = 0")
        shop.start()
        wait_for(lambda: shop.sql("SELECT attempts FROM media") == [(41,)])
        assert only_chat(shop)["messages"][0]["media"]["state"] == "pending"


def test_a_number_change_joins_both_halves_that_came_before_it(shop):
    shop.post_message(whatsapp_message(PHONE, HOURS, from_user_id="US.old"))
    shop.post_message(whatsapp_message("15551", "STOP"))
    shop.post_message(whatsapp_message(None, "thanks", from_user_id="US.new"))
    changed = {"type": "user_changed_number", "wa_id": "15551", "user_id": "US.new"}
    shop.post_message(whatsapp_message(PHONE, type="system", system=changed, from_user_id="US.old"))
    assert (only_chat(shop)["customer"]["id"], only_chat(shop)["opted_out"]) == ("15551", "everything")


def test_attempts_during_a_pause_use_up_no_retries(shop):
    for code in [190] * 20 + [130429]:
        shop.fault(error=code)
    shop.approve(shop.says(PHONE, HOURS))
    for _ in range(20):
        wait_for(lambda: pause_of(shop))
        shop.api("POST", "/channels/shop/resume")
    assert shop.outcome(PHONE)["state"] != "failed"


@pytest.mark.parametrize("order", [1, -1])
def test_a_deleted_reply_from_the_phone_app_answers_nothing(shop, order):
    shop.says(PHONE, "how much is the ring?")
    echo = whatsapp_message(BUSINESS, "wrong chat", to=PHONE)
    revoke = whatsapp_message(BUSINESS, type="revoke", to=PHONE, revoke={"original_message_id": echo["id"]})
    for message in [echo, revoke][::order]:
        post(shop, "smb_message_echoes", message_echoes=[message])
    assert only_chat(shop)["messages"][0]["open"] and shop.get("/queues")["sales"] == 1


def test_an_edit_from_the_phone_app_retires_the_draft_and_asks_a_person(shop):
    echo = whatsapp_message(BUSINESS, "Welcome", to=PHONE, timestamp=ago(60))
    post(shop, "smb_message_echoes", message_echoes=[echo])
    shop.says(PHONE, HOURS)
    post(shop, "smb_message_echoes", message_echoes=[{**edit_of(echo, 0, words("At ten")), "to": PHONE}])
    assert (only_chat(shop)["draft"], only_chat(shop)["escalation"]["team"]) == (None, "front_desk")


def test_a_phone_reply_from_before_the_approval_stops_it_too(idle):
    shop = idle.configure(sending={"undo_seconds": 600}).start()
    shop.approve(shop.says(PHONE, HOURS, age_seconds=60))
    post(
        shop,
        "smb_message_echoes",
        message_echoes=[whatsapp_message(BUSINESS, "Ten", to=PHONE, timestamp=ago(9))],
    )
    shop.settle()
    shop.stop().sql("UPDATE outbox SET due_at = 0")
    shop.start()
    wait_for(lambda: shop.replies(PHONE)[0]["state"] == "failed")


def test_the_same_words_for_another_question_are_no_second_copy(shop):
    shop.fault(hang_up=True)
    shop.reply(shop.says(PHONE, HOURS), "Yes.")
    shop.outcome(PHONE, "unknown")
    shop.stop().configure(sending={"undo_seconds": 600}).start().reply(shop.says(PHONE, ADDRESS), "Yes.")
    shop.post_status(id="w.1", status="delivered", biz_opaque_callback_data=last_reference(shop))
    assert [reply["state"] for reply in shop.replies(PHONE)] == ["delivered", "queued"]


def test_an_unsupported_reaction_lifts_no_stop(shop):
    shop.says(PHONE, "STOP")
    shop.post_message(whatsapp_message(PHONE, type="unsupported", unsupported={"type": "reaction"}))
    assert only_chat(shop)["opted_out"] == "everything"


def echo(shop, text=None, **fields):
    message = whatsapp_message(BUSINESS, text, **{"to": PHONE, **fields})
    post(shop, "smb_message_echoes", message_echoes=[message])
    return message


@pytest.mark.parametrize("address", [{}, {"to": None, "to_user_id": "US.1"}])
def test_a_phone_reply_counts_under_either_id(shop, address):
    shop.post_message(whatsapp_message(None, HOURS, from_user_id="US.1", timestamp=ago(60)))
    echo(shop, "At ten", **address)
    shop.post_message(whatsapp_message(PHONE, type="reaction", reaction={"emoji": "👍"}, from_user_id="US.1"))
    assert (only_chat(shop)["open"], only_chat(shop)["draft"]) == (False, None)


@pytest.mark.parametrize("meant", ["edit", "reaction"])
def test_an_unsupported_edit_or_reaction_from_the_phone_app_answers_nothing(shop, meant):
    shop.says(PHONE, HOURS)
    echo(shop, type="unsupported", unsupported={"type": meant})
    assert only_chat(shop)["messages"][0]["open"]


def test_neither_a_reaction_nor_a_recalled_reply_stands_in_for_a_deleted_one(idle):
    shop = idle.configure(sending={"undo_seconds": 600}).start()
    shop.approve(chat := shop.says(PHONE, HOURS))
    shop.api("POST", f"/drafts/{chat['draft']['id']}/recall")
    echo(shop, type="reaction", reaction={"emoji": "👍"})
    echo(shop, type="revoke", revoke={"original_message_id": echo(shop, "wrong chat")["id"]})
    assert only_chat(shop)["messages"][0]["open"]


def number_change(old, new, age):
    changed = {"type": "customer_changed_number", "new_wa_id": new}
    return whatsapp_message(old, type="system", system=changed, timestamp=ago(age))


def test_older_notices_of_two_changes_in_the_wrong_order(shop):
    shop.says(PHONE, HOURS, age_seconds=600)
    shop.post_message(number_change("15551", "15552", 100))
    shop.post_message(number_change(PHONE, "15551", 200))
    assert only_chat(shop)["customer"]["id"] == "15552"


def test_another_numbers_notice_leaves_ours_alone(shop):
    shop.post_message(number_change(PHONE, "15551", 100))
    shop.post_message(number_change(PHONE, "15551", 100), number="999")
    shop.post_message(whatsapp_message(PHONE, HOURS, timestamp=ago(200)))
    assert [item["customer"]["id"] for item in shop.conversations()] == ["15551"] * 2


def test_a_message_older_than_five_replies_does_not_renew_them(shop):
    shop.says("oCustomer", HOURS, age_seconds=60)
    for _ in range(5):
        shop.reply(shop.chat("oCustomer"), "Soon")
        shop.outcome("oCustomer", "sent")
    shop.post_wechat(wechat_xml("oCustomer", "late", CreateTime=int(ago(30))))
    assert shop.chat("oCustomer")["replies_left"] == 0


@pytest.mark.parametrize("source, opens", [("user_action", True), ("automatic", False)])
def test_a_call_permission_given_by_hand_opens_the_window(shop, source, opens):
    given = {"type": "call_permission_reply", "call_permission_reply": {"response_source": source}}
    shop.post_message(whatsapp_message(PHONE, type="interactive", interactive=given))
    assert bool(only_chat(shop)["window_ends_at"]) == opens


@pytest.mark.parametrize(
    "changed",
    [
        {"type": "user_changed_user_id", "user_id": "US.new"},
        {"type": "customer_changed_number", "wa_id": "15551"},
    ],
)
def test_a_late_notice_keeps_what_the_new_identitys_message_gave(shop, changed):
    shop.post_message(whatsapp_message(PHONE, HOURS, from_user_id="US.old", timestamp=ago(300)))
    shop.post_message(whatsapp_message("15551", HOURS, from_user_id="US.new"))
    shop.post_message(
        whatsapp_message(PHONE, type="system", system=changed, from_user_id="US.old", timestamp=ago(200))
    )
    shop.post_message(whatsapp_message("15551", "thanks"))
    shop.post_message(whatsapp_message(None, "thanks", from_user_id="US.new"))
    assert only_chat(shop)["customer"]["id"] == "15551"


def test_a_merge_does_not_revive_a_stop_that_a_question_has_lifted(shop):
    shop.post_message(whatsapp_message(PHONE, "STOP", timestamp=ago(600)))
    shop.post_message(whatsapp_message("15551", HOURS))
    shop.post_message(number_change(PHONE, "15551", 300))
    assert only_chat(shop)["opted_out"] == "marketing"


def test_a_phone_reply_leaves_a_further_question_of_the_same_second_open(shop):
    now = ago(0)
    shop.post_message(whatsapp_message(PHONE, HOURS, timestamp=ago(60)))
    shop.post_message(whatsapp_message(PHONE, ADDRESS, timestamp=now))
    echo(shop, "At ten", timestamp=now)
    assert [message["open"] for message in only_chat(shop)["messages"][:2]] == [False, True]


def test_history_with_no_customer_makes_no_work(shop):
    post(shop, "history", history=[{"threads": [{"messages": [whatsapp_message(BUSINESS, "ours")]}]}])
    assert only_chat(shop)["escalation"] is None


def test_a_menu_event_with_nested_elements(shop):
    nested = "<SendPicsInfo><PicList><item><PicMd5Sum>a</PicMd5Sum></item></PicList></SendPicsInfo></xml>"
    shop.post_wechat(wechat_xml("oCustomer", MsgType="event", Event="pic_weixin").replace("</xml>", nested))
    assert "PicMd5Sum" in shop.chat("oCustomer")["messages"][0]["detail"]


def test_the_api_version_is_a_setting(idle):
    with Recorder(lambda _: (200, {"messages": [{"id": "w.1"}]})) as platform:
        idle.settings["channels"]["shop"].update(api_url=platform.url, api_version="v27.0")
        shop = idle.configure().start()
        shop.post_message(whatsapp_message(PHONE, HOURS))
        shop.approve(only_chat(shop))
        assert wait_for(lambda: platform.received)[0].path.startswith("/v27.0/")


def test_a_displeased_or_puzzled_emoticon_reaches_a_person(shop):
    for number, text in enumerate(["[差劲]", "[NO]", "[疑问]", "/:?", "[翻白眼]"]):
        shop.post_wechat(wechat_xml(f"o{number}", text))
        assert shop.chat(f"o{number}")["escalation"]["team"] == "front_desk", text


def test_events_of_one_second_are_told_apart_by_their_oddly_spelt_id(shop):
    for number in (1, 2, 2):
        shop.post_wechat(
            wechat_xml(
                "oCustomer",
                MsgType="event",
                Event="TEMPLATESENDJOBFINISH",
                MsgID=number,
                CreateTime=1700000000,
            )
        )
    assert len(shop.chat("platform")["messages"]) == 2 and not shop.sql(
        "SELECT 1 FROM conversations WHERE user_id = 'oCustomer'"
    )


def test_a_safe_mode_callback_waits_until_the_mode_matches(idle):
    idle.settings["channels"]["oa"]["mode"] = "plaintext"
    shop = idle.configure().start()
    assert shop.post_wechat(wechat_xml("oCustomer", "多少钱")).body == b"success"
    assert "`mode`" in only_chat(shop)["messages"][0]["text"]
    shop.settings["channels"]["oa"]["mode"] = "safe"
    assert shop.stop().configure().start().chat("oCustomer")["escalation"]["team"] == "sales"


@pytest.mark.parametrize("meant", ["revoke", "pin", "poll_update"])
def test_an_unsupported_echo_is_no_answer(shop, meant):
    shop.post_message(whatsapp_message(PHONE, "How much is this ring?", timestamp=ago(60)))
    echo(shop, type="unsupported", unsupported={"type": meant})
    assert only_chat(shop)["messages"][0]["open"] and only_chat(shop)["escalation"]["ends_at"] is None


@pytest.mark.parametrize("meant", ["revoke", "system"])
def test_an_unsupported_notice_opens_no_window(shop, meant):
    shop.post_message(whatsapp_message(PHONE, type="unsupported", unsupported={"type": meant}))
    assert only_chat(shop)["window_ends_at"] is None


def test_an_event_does_not_hide_a_waiting_question(shop):
    shop.says("oCustomer", "多少钱")
    shop.post_wechat(wechat_xml("oCustomer", MsgType="event", Event="LOCATION", Latitude="1", Longitude="2"))
    assert only_chat(shop)["preview"] == "多少钱"


def test_a_brazilian_landline_is_not_the_mobile_with_a_nine(shop):
    for phone in ("551133334444", "5511933334444"):
        shop.post_message(whatsapp_message(phone, HOURS))
    assert len(shop.conversations()) == 2


def test_an_ads_ids_are_kept_and_a_known_number_is_answered(shop):
    shop.post_message(whatsapp_message(PHONE, "hello", from_user_id="US.1"))
    shop.post_message(
        whatsapp_message(
            None, HOURS, from_user_id="US.1", referral={"source_id": "ad7", "ctwa_clid": "click7"}
        )
    )
    chat = only_chat(shop)
    assert "ad7" in chat["messages"][1]["detail"] and "click7" in chat["messages"][1]["detail"]
    shop.approve(chat)
    assert f'"+{PHONE}"' in wait_for(shop.calls)[0]["body"]


def test_a_calls_end_opens_no_window(shop):
    ended = {
        "id": "c",
        "from": PHONE,
        "direction": "USER_INITIATED",
        "event": "terminate",
        "timestamp": ago(0),
    }
    post(shop, "calls", calls=[ended])
    assert only_chat(shop)["window_ends_at"] is None


def test_a_tapped_yes_reaches_a_person(shop):
    shop.post_message(whatsapp_message(PHONE, type="button", button={"text": "Yes"}))
    assert only_chat(shop)["escalation"]["team"] == "front_desk"


def test_only_a_later_question_lifts_a_stop_and_on_standby_too(shop):
    then = ago(60)
    for text in ("STOP", HOURS):
        shop.post_message(whatsapp_message(PHONE, text, timestamp=then))
    assert only_chat(shop)["opted_out"] == "everything"
    post(shop, "standby", standby={"messages": [whatsapp_message(PHONE, HOURS)]})
    assert only_chat(shop)["opted_out"] == "marketing"


def test_an_update_of_errors_alone_names_them(shop):
    post(shop, "messages", errors=[{"code": 130429, "title": "Rate limit hit"}])
    assert "130429: Rate limit hit" in only_chat(shop)["preview"]


def test_thousands_of_old_messages_and_a_picture_that_follows(shop):
    picture = whatsapp_message(BUSINESS, type="media_placeholder", to=PHONE, timestamp=ago(9000))
    old = [whatsapp_message(PHONE, "how much?", timestamp=ago(10000 + n)) for n in range(3000)]
    post(shop, "history", history=[{"threads": [{"id": PHONE, "messages": [*old, picture]}]}])
    post(shop, "history", message_echoes=[{**picture, "type": "image", "image": {"caption": "Ours"}}])
    shop.settle()
    assert shop.sql("SELECT count(*) FROM messages WHERE fate = 'stands'") == [(3001,)]
    assert (only_chat(shop)["preview"], only_chat(shop)["open"]) == ("Ours", False)


def test_adjacent_cdata_sections_are_joined(shop):
    shop.post_wechat(wechat_xml("oCustomer", "a]]]]><![CDATA[>b"))
    assert only_chat(shop)["preview"] == "a]]>b"


def test_correcting_a_misread_stop_leaves_the_real_ones(shop):
    for text, age in (("unsubscribe", 60), ("STOP", 30)):
        shop.post_message(whatsapp_message(PHONE, text, timestamp=ago(age)))
    for message, left in zip(only_chat(shop)["messages"], ("everything", "marketing")):
        shop.api("POST", f"/messages/{message['id']}/intent", {"intent": "other"})
        assert only_chat(shop)["opted_out"] == left


def changed(original, text=None):
    if text is None:
        return whatsapp_message(PHONE, type="revoke", revoke={"original_message_id": original["id"]})
    edit = {"original_message_id": original["id"], "message": {"type": "text", "text": {"body": text}}}
    return whatsapp_message(PHONE, type="edit", edit=edit)


def test_a_stop_edited_into_a_question_can_be_answered(shop):
    shop.post_message(stop := whatsapp_message(PHONE, "Stop", timestamp=ago(60)))
    shop.post_message(changed(stop, ADDRESS))
    assert shop.approve(only_chat(shop)).status == 200


@pytest.mark.parametrize("text", [None, ADDRESS])
def test_a_waiting_answer_stays_when_its_question_changes(shop, text):
    shop.fault(error=190)
    shop.post_message(question := whatsapp_message(PHONE, HOURS, timestamp=ago(60)))
    shop.approve(only_chat(shop))
    wait_for(lambda: pause_of(shop))
    shop.post_message(changed(question, text))
    shop.settle()
    shop.api("POST", "/channels/shop/resume")
    assert "edited or deleted" in shop.outcome(PHONE, "failed")["cause"] and not shop.delivered()


def test_a_tap_in_a_list_or_a_menu_reaches_a_person(shop):
    row = {"type": "list_reply", "list_reply": {"id": "1", "title": "OK"}}
    shop.post_message(whatsapp_message(PHONE, type="interactive", interactive=row))
    shop.post_wechat(wechat_xml("oCustomer", "好的", bizmsgmenuid=1))
    assert [chat["escalation"]["team"] for chat in shop.conversations()] == ["front_desk"] * 2


def test_history_under_an_id_knows_who_spoke_by_the_number(shop):
    thread = {
        "id": "US.1",
        "messages": [whatsapp_message(PHONE, "hi", timestamp=ago(9)), whatsapp_message(BUSINESS, "ours")],
    }
    post(shop, "history", history=[{"threads": [thread]}])
    assert [message["direction"] for message in only_chat(shop)["messages"]] == ["in", "out"]


def test_an_old_failure_does_not_pause_a_channel_that_has_delivered_since(shop):
    shop.fault(status=200, body='{"messages": [{"id": "wamid.1"}]}')
    for customer, state in ((PHONE, "sent"), ("15551", "delivered")):
        shop.approve(shop.says(customer, HOURS))
        shop.outcome(customer, state)
    shop.post_status(id="wamid.1", status="failed", errors=[{"code": 131042}])
    assert shop.outcome(PHONE, "failed") and pause_of(shop) is None


def test_an_album_and_a_changed_username(shop):
    for number, username in enumerate(("pearl", "ruby")):
        picture = whatsapp_message(None, type="image", image={"id": str(number)}, from_user_id="US.1")
        shop.post_message(picture, contacts=[{"user_id": "US.1", "profile": {"username": username}}])
    chat = only_chat(shop)
    assert "ruby" in chat["customer"]["name"] and [one["open"] for one in chat["messages"]] == [True, True]
