import json
import time
from urllib.parse import parse_qs, urlparse

import pytest

from tests.support.peers import Recorder
from tests.support.shop import SAMPLES
from tests.support.wire import WHATSAPP, whatsapp_body, whatsapp_change, whatsapp_message

PHONE = "15555550100"
READY = [
    {"type": "HEADER", "format": "TEXT", "text": "Hello {{name}}"},
    {"type": "BODY", "text": "Your {{2}} is {{1}}."},
    {
        "type": "BUTTONS",
        "buttons": [
            {"type": "QUICK_REPLY", "text": "Thanks"},
            {"type": "URL", "text": "See", "url": "https://shop.example/{{1}}"},
        ],
    },
]
VALUES = {"header.name": "friend", "body.1": "ready", "body.2": "ring", "button.1.1": "rings"}


def template(name, components, status="APPROVED", category="UTILITY"):
    return {
        "name": name,
        "language": "en_US",
        "status": status,
        "category": category,
        "components": components,
    }


@pytest.fixture
def meta(idle):
    def answer(received):
        if received.path.endswith("/messages"):
            return 200, {"messages": [{"id": "wamid.1"}]}
        index = int(parse_qs(urlparse(received.path).query).get("after", [0])[0])
        more = {"next": "https://elsewhere.example"} if index + 1 < len(platform.templates) else {}
        return 200, {
            "data": [platform.templates[index]],
            "paging": {"cursors": {"after": str(index + 1)}, **more},
        }

    with Recorder(answer) as platform:
        news = [{"type": "BODY", "text": "New designs are in."}]
        platform.templates = [
            template("waiting", news, "PENDING"),
            template("news", news, category="MARKETING"),
            template("ready", READY),
        ]
        idle.settings["channels"]["shop"]["api_url"] = platform.url
        idle.configure().start().post_message(whatsapp_message(PHONE, "hello", timestamp="1000"))
        yield platform
        idle.run("audit", "verify")


def fill(shop, name, values):
    shop.get("/channels/shop/templates")
    chat = shop.chat(PHONE)
    answer = shop.api(
        "POST",
        f"/conversations/{chat['id']}/drafts",
        {"template": {"name": name, "language": "en_US", "values": values}},
    )
    return {**chat, "draft": answer.json} if answer.status == 201 else answer.status


def test_a_template_goes_outside_the_window_through_the_same_checks(idle, meta):
    listed = idle.get("/channels/shop/templates")["items"]
    assert [(one["name"], sorted(one["fields"])) for one in listed] == [
        ("news", []),
        ("ready", sorted(VALUES)),
    ]
    assert idle.approve(idle.chat(PHONE)).status == 409
    assert [
        fill(idle, "waiting", {}),
        fill(idle, "ready", {}),
        *(fill(idle, "ready", {**VALUES, "body.1": f"a{gap}b"}) for gap in ("\n", "\t", " " * 5)),
    ] == [422] * 5
    assert (
        idle.approve(fill(idle, "ready", {**VALUES, "body.1": "₹500"}), "desk", acknowledge=True).status
        == 403
    )

    chat = fill(idle, "ready", VALUES)
    assert (
        chat["draft"]["text"]
        == "Hello friend\n\nYour ring is ready.\n\n[Thanks]\n[See] https://shop.example/rings"
    )
    assert idle.approve(chat).status == 200
    idle.outcome(PHONE, "sent")
    assert meta.received[-1].json["template"]["components"] == [
        {"type": "header", "parameters": [{"type": "text", "text": "friend", "parameter_name": "name"}]},
        {"type": "body", "parameters": [{"type": "text", "text": "ready"}, {"type": "text", "text": "ring"}]},
        {
            "type": "button",
            "sub_type": "url",
            "index": "1",
            "parameters": [{"type": "text", "text": "rings"}],
        },
    ]
    assert len(meta.received) == 4


def test_an_opt_out_and_a_paused_template_bind(idle, meta):
    def post(field, **value):
        idle.post_whatsapp(whatsapp_body([whatsapp_change(field=field, **value)]))
        idle.settle()

    chat = fill(idle, "news", {})
    post(
        "user_preferences",
        user_preferences=[
            {"wa_id": PHONE, "category": "marketing_messages", "value": "stop", "timestamp": 2000}
        ],
    )
    assert "opted out" in idle.approve(chat).json["detail"]
    post(
        "user_preferences",
        user_preferences=[
            {"wa_id": PHONE, "category": "marketing_messages", "value": "resume", "timestamp": 3000}
        ],
    )
    assert idle.chat(PHONE)["draft"]["obstacle"] is None
    post(
        "message_template_status_update",
        event="PAUSED",
        message_template_name="news",
        message_template_language="en_US",
    )
    assert "no longer approved" in idle.approve(chat).json["detail"]


@pytest.mark.skipif(not SAMPLES.exists(), reason="the public samples are not beside this checkout")
def test_public_templates_are_usable_or_say_why_not(idle, meta):
    samples = [
        one
        for path in (SAMPLES / "whatsapp/pywa/templates").glob("*.json")
        for one in json.loads(path.read_text()).values()
    ]
    meta.templates = [template(f"t{index}", one["components"]) for index, one in enumerate(samples)]
    listed = idle.get("/channels/shop/templates")["items"]
    assert len(listed) == 13 and all(one["unsupported"] or one["text"] for one in listed)


def test_a_notice_counts_for_its_own_account_and_in_the_order_of_its_time(idle, meta):
    def usable_after(event, seconds, account=WHATSAPP["business_account_id"]):
        value = {"event": event, "message_template_name": "news", "message_template_language": "en_US"}
        change = {"field": "message_template_status_update", "value": value}
        entry = {"id": account, "time": now + seconds, "changes": [change]}
        assert idle.post_whatsapp(json.dumps({"entry": [entry]}).encode()).status == 200
        idle.settle()
        return "news" in [one["name"] for one in idle.get("/channels/shop/templates")["items"]]

    idle.get("/channels/shop/templates")
    now = int(time.time())
    assert usable_after("PAUSED", 1, account="888") and usable_after("APPROVED", 2)
    assert not usable_after("PAUSED", 3) and not usable_after("APPROVED", 2)
    assert usable_after("REINSTATED", 4) and not usable_after("PAUSED", 5)
    assert len(idle.chat("platform")["messages"]) == 5


def test_refreshing_keeps_within_the_listing_limit(idle):
    with Recorder(lambda _: (200, {"data": []})) as platform:
        idle.settings["channels"]["shop"]["api_url"] = platform.url
        shop = idle.configure().start()
        assert all(shop.get("/channels/shop/templates?refresh=true")["items"] == [] for _ in range(110))
        assert len(platform.received) == 100


def test_templates_and_replies_past_the_free_thousand_are_billable(idle, meta):
    idle.approve(fill(idle, "news", {}))
    idle.outcome(PHONE, "sent")
    idle.post_status(id="wamid.1", status="delivered")
    idle.sql(
        """WITH RECURSIVE n(i) AS (VALUES (100) UNION ALL SELECT i + 1 FROM n WHERE i < 1102)
        INSERT INTO replies SELECT at, 1, 0, 0, 0, 0, 0, 'shop', i, '', 0, 1 FROM n, replies"""
    )
    (billing,) = idle.get("/reports/usage")["billing"]
    assert (billing["replies"], billing["templates"], billing["billable"]) == (1003, 1, 4)
