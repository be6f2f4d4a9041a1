"""The five promises, through the real binary."""

import json
import signal
import sqlite3
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.support import wire
from tests.support.shop import countersign, wait_for

MIXED = [
    "What time do you open?",
    "gold rate today?",
    "hello",
    "my ring arrived broken",
    "thanks",
    "有翡翠吗",
    "多少钱",
]


@pytest.mark.parametrize("customer", ["15555550100", "oCustomer"])
def test_nothing_is_sent_until_approved_and_then_once(shop, customer):
    for number in range(150):
        shop.post_message(wire.whatsapp_message(f"1555000{number % 40}", MIXED[number % len(MIXED)]))
        assert (
            shop.post_wechat(wire.wechat_xml(f"oOther{number % 40}", MIXED[number % len(MIXED)])).body
            == b"success"
        )
    text = 'Exactly this: "नमस्ते" <你好> & \\ 😀\nsecond line'
    chat = shop.draft(shop.says(customer, "Do you have anklets?"), text)
    assert shop.settle() == 301
    assert shop.calls() == []

    people = ["desk", "sales"] * 10
    with ThreadPoolExecutor(20) as pool:
        statuses = list(pool.map(lambda person: shop.approve(chat, person).status, people))
    winner = shop.outcome(customer)["approved_by"]
    assert statuses == [200 if person == winner else 409 for person in people]

    shop.stop().start()
    assert shop.approve(chat, winner).status == 200
    shop.reply(shop.chat(customer), "A later message")
    shop.outcome(customer)
    assert shop.delivered() == [(customer, text), (customer, "A later message")]
    assert len(shop.calls()) == 2


def test_a_crash_in_mid_send_is_unknown_and_never_repeated(shop):
    shop.fault(stall_ms=60_000)
    shop.reply(shop.says("oCustomer", "有翡翠吗"), "有的")
    wait_for(shop.calls)
    shop.stop(signal.SIGKILL).start()
    assert shop.outcome("oCustomer")["state"] == "unknown"
    assert shop.chat("oCustomer")["escalation"]["reason"] == "send_unknown"
    shop.reply(shop.chat("oCustomer"), "欢迎来看")
    shop.outcome("oCustomer", "sent")
    assert shop.delivered() == [("oCustomer", "有的"), ("oCustomer", "欢迎来看")]


def test_the_schema_refuses_a_send_without_approval(shop):
    chat = shop.says("15555550100", "hello")
    with pytest.raises(sqlite3.IntegrityError, match="needs its approval"):
        shop.sql(
            "INSERT INTO outbox (approval_id, message_id, conversation_id, channel, reference, state, due_at,"
            " attempts, cause) VALUES (1, 1, ?, 'shop', 'r', 'queued', 0, 0, '')",
            chat["id"],
        )
    with pytest.raises(sqlite3.IntegrityError, match="never changes"):
        shop.sql("UPDATE drafts SET text = 'other'")


@pytest.mark.parametrize(
    "change", ["UPDATE drafts SET text = 'forged'", "UPDATE approvals SET phone = '15555550199'"]
)
def test_a_message_altered_after_approval_is_not_sent(idle, change):
    shop = idle.configure(sending={"undo_seconds": 600}).start()
    assert shop.approve(shop.says("15555550100", "hello")).status == 200
    shop.stop()
    for statement in ("DROP TRIGGER drafts_never_change", change, "UPDATE outbox SET due_at = 0"):
        shop.sql(statement)
    assert "audit log" in shop.start().outcome("15555550100", "failed")["cause"]
    assert shop.calls() == []
    assert "was for another" in shop.run("audit", "verify", check=False).stderr


def test_a_webhook_that_cannot_be_stored_is_not_acknowledged(shop):
    body = wire.whatsapp_body(
        [wire.whatsapp_change(messages=[wire.whatsapp_message("15555550100", "hello")])]
    )
    other = sqlite3.connect(shop.folder / "data/countersign.db", timeout=30)
    other.execute("BEGIN IMMEDIATE")
    assert shop.post_whatsapp(body).status == 503
    other.close()
    assert shop.post_whatsapp(body).status == 200
    assert shop.settle() == 1


def test_logs_hold_no_secret_and_nothing_personal(shop):
    shop.fault(error=131026)
    shop.fault(channel="oa", hang_up=True)
    for customer in ("15555550100", "oCustomerOpenId"):
        shop.reply(shop.says(customer, "a private question", name="Private Name"), "a private answer")
        shop.outcome(customer)
    written = shop.server.output() + json.dumps(shop.audit())
    secrets = [
        wire.WHATSAPP["access_token"],
        wire.WECHAT["app_secret"],
        wire.WECHAT["app_id"],
        *shop.tokens.values(),
    ]
    assert "131026" in written
    assert [word for word in ["15555550100", "oCustomerOpenId", "rivate", *secrets] if word in written] == []


def test_the_demo_runs_the_whole_job_on_both_channels():
    printed = countersign("demo", "--once").stdout
    for expected in (
        "Arrived on whatsapp",
        "Arrived on wechat",
        "Goes to sales",
        "Messages sent so far: 0",
        "verifies",
    ):
        assert expected in printed
