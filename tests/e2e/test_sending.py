import json
from datetime import datetime

import pytest

from tests.support import wire
from tests.support.peers import Recorder, make_certificate
from tests.support.shop import wait_for

PHONE, OPENID = "15555550100", "oCustomer"


def answer(shop, customer, text="We do."):
    shop.reply(shop.says(customer, "Do you have anklets?"), text)


def test_the_requests_on_the_wire(shop):
    for customer in (PHONE, "IN.13491208655302741918", OPENID):
        answer(shop, customer, "<好>")
        shop.outcome(customer)
    by_phone, by_user_id, wechat = (call["body"] for call in shop.calls())
    assert json.loads(by_phone)["to"] == "+" + PHONE and "recipient" not in json.loads(by_phone)
    assert json.loads(by_user_id)["recipient"] == "IN.13491208655302741918" and "to" not in json.loads(
        by_user_id
    )
    assert '"content":"<好>"' in wechat
    assert shop.outcome(PHONE, "delivered")["cause"] is None


def test_each_outcome(idle):
    shop = idle.configure(outbound={"timeout": "2s"}).start()
    cases = [
        (PHONE, {"error": 131047}, "failed", "24 hours"),
        (PHONE, {"error": 131026, "status": 500}, "failed", "cannot be delivered"),
        (PHONE, {"error": 131000}, "unknown", "131000"),
        (PHONE, {"error": 987654}, "unknown", "987654"),
        (PHONE, {"status": 502, "body": "<html>"}, "unknown", "502"),
        (PHONE, {"status": 200, "body": "{}"}, "unknown", "no message id"),
        (PHONE, {"hang_up": True}, "unknown", "did not answer"),
        (PHONE, {"stall_ms": 60_000, "deliver": False}, "unknown", "timed out"),
        (OPENID, {"error": 45015}, "failed", "window"),
        (OPENID, {"error": 987654}, "failed", "987654"),
        (OPENID, {"error": -1}, "unknown", "busy"),
        (OPENID, {"status": 500, "body": '{"errcode": 0}'}, "unknown", "500"),
        (OPENID, {"status": 200, "body": "garbage"}, "unknown", "no result"),
        (OPENID, {"hang_up": True}, "unknown", "did not answer"),
    ]
    for index, (kind, fault, state, cause) in enumerate(cases):
        customer = f"{kind}{index}"
        shop.fault(**fault)
        answer(shop, customer)
        reply = shop.outcome(customer)
        assert reply["state"] == state and cause in reply["cause"], (fault, reply)
        assert shop.chat(customer)["escalation"]["ends_at"] is None
    shop.stop().start()
    answer(shop, PHONE)
    shop.outcome(PHONE)
    assert len(shop.calls()) == len(cases) + 1


@pytest.mark.parametrize("customer, code", [(PHONE, 130429), (OPENID, 45011)])
def test_throttled_sends_are_retried_in_order_and_hold_up_nobody_else(shop, customer, code):
    shop.fault(error=code)
    answer(shop, customer, "first")
    wait_for(lambda: shop.replies(customer)[0]["cause"] or shop.delivered())
    shop.reply(shop.chat(customer), "second")
    answer(shop, customer + "9", "other")
    wait_for(lambda: len(shop.delivered()) == 3)
    assert [text for to, text in shop.delivered() if to == customer] == ["first", "second"]
    assert len(shop.calls()) == 4


def test_a_stalled_customer_does_not_hold_up_another(shop):
    shop.fault(stall_ms=4000, receipt=False)
    answer(shop, PHONE)
    wait_for(shop.calls)
    answer(shop, "15555550101")
    assert shop.outcome("15555550101")["state"] in ("sent", "delivered")


def test_a_platform_that_is_down_is_retried(idle):
    shop = idle.start(sandbox=False)
    shop.post_message(wire.whatsapp_message(PHONE, "hello"))
    shop.post_wechat(wire.wechat_xml(OPENID, "你好"))
    for customer in (PHONE, OPENID):
        assert shop.approve(shop.chat(customer)).status == 200
        assert "refused" in wait_for(lambda: shop.replies(customer)[0]["cause"])
        assert shop.replies(customer)[0]["state"] == "queued"


def test_a_status_settles_an_unknown_outcome_and_never_moves_back(shop):
    shop.fault(hang_up=True, deliver=True, receipt=False)
    assert shop.approve(shop.says(PHONE, "What time do you open?")).status == 200
    shop.outcome(PHONE, "unknown")
    reference = json.loads(shop.calls()[0]["body"])["biz_opaque_callback_data"]
    shop.post_status(id="wamid.late", status="read", biz_opaque_callback_data=reference)
    for status in ("sent", "delivered", "failed"):
        shop.post_status(id="wamid.late", status=status)
    assert (shop.outcome(PHONE)["state"], shop.chat(PHONE)["escalation"]) == ("read", None)


def test_a_status_that_beats_the_response_is_kept(shop):
    shop.post_status(id="wamid.early", status="failed", errors=[{"code": 131026}])
    shop.fault(status=200, body=json.dumps({"messages": [{"id": "wamid.early"}]}))
    answer(shop, PHONE)
    assert "131026" in shop.outcome(PHONE, "failed")["cause"]


def test_wechat_sends_share_one_token_call(shop):
    chats = [shop.says(f"{OPENID}{index}", "你好") for index in range(8)]
    shop.fault(call="token", stall_ms=700)
    assert {shop.approve(chat).status for chat in chats} == {200}
    wait_for(lambda: len(shop.delivered()) == 8)
    assert [json.loads(call["body"])["force_refresh"] for call in shop.calls("token")] == [False]


@pytest.mark.parametrize("refusals, state", [(1, "sent"), (2, "failed")])
def test_a_stale_wechat_token_is_refreshed_once(shop, refusals, state):
    for _ in range(refusals):
        shop.fault(error=42001)
    answer(shop, OPENID)
    assert shop.outcome(OPENID)["state"] == state
    assert (len(shop.calls()), len(shop.calls("token"))) == (2, 2)


@pytest.mark.parametrize(
    "host, trusted, sent",
    [("localhost", True, True), ("other.example", True, False), ("localhost", False, False)],
)
def test_outbound_tls_checks_the_chain_and_the_name(idle, tmp_path, host, trusted, sent):
    certificate = make_certificate(tmp_path, "platform", host)
    with Recorder(lambda _: (200, {"messages": [{"id": "wamid.1"}]}), certificate) as platform:
        idle.settings["channels"]["shop"]["api_url"] = platform.url
        shop = idle.configure(outbound={"ca_file": str(certificate[0])} if trusted else {}).start()
        answer(shop, PHONE)
        if sent:
            shop.reply(shop.chat(PHONE), "Again")
            shop.outcome(PHONE, "sent")
            assert platform.server_names == ["localhost"]
            assert len(platform.received) == 2 and len({call.port for call in platform.received}) == 1
        else:
            assert "certificate verify failed" in wait_for(lambda: shop.replies(PHONE)[0]["cause"])
            assert platform.received == []


def test_a_connection_that_the_platform_closed_is_not_reused(idle):
    with Recorder(lambda _: (200, {"messages": [{"id": "wamid.1"}]})) as platform:
        closed = []
        platform.finish_request = lambda *args: type(
            "Once", (platform.RequestHandlerClass,), {"timeout": 0.2}
        )(*args, platform)
        platform.close_request = lambda link: (link.close(), closed.append(link))
        idle.settings["channels"]["shop"]["api_url"] = platform.url
        shop = idle.configure().start()
        for count in (1, 2):
            answer(shop, PHONE)
            assert shop.outcome(PHONE)["state"] == "sent"
            wait_for(lambda: len(closed) == count)


def test_a_delivery_after_a_failure_asks_nobody_to_answer_again(shop):
    shop.fault(status=200, body=json.dumps({"messages": [{"id": "wamid.twice"}]}))
    shop.reply(shop.says(PHONE, "How much is it?"), "It is on the tag.")
    shop.outcome(PHONE, "sent")
    shop.post_status(id="wamid.twice", status="failed")
    assert (shop.chat(PHONE)["open"], shop.chat(PHONE)["last_send"]["state"]) == (True, "failed")
    shop.post_status(id="wamid.twice", status="delivered")
    assert not shop.chat(PHONE)["open"] and shop.chat(PHONE)["escalation"]["ends_at"]


def test_the_pair_limit_backs_off_by_powers_of_four(shop):
    for _ in range(2):
        shop.fault(error=131056)
    shop.approve(shop.says("15555550100", "What time do you open?"))
    wait_for(lambda: len(shop.audit("send_outcome")) == 2)
    refused_at = datetime.fromisoformat(shop.audit("send_outcome")[1]["at"])
    assert (datetime.fromisoformat(shop.chat("15555550100")["last_send"]["due_at"]) - refused_at).seconds == 4


def test_messages_per_second_spaces_the_attempts(idle):
    idle.settings["channels"]["shop"]["messages_per_second"] = 2
    shop = idle.configure().start()
    for chat in [shop.says(f"1555555020{number}", "hello") for number in range(3)]:
        shop.approve(chat)
    wait_for(lambda: len(shop.delivered()) == 3)
    first, _, third = (datetime.fromisoformat(entry["at"]) for entry in shop.audit("send_attempted"))
    assert (third - first).seconds >= 1
