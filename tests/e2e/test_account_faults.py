"""Error classes, paused channels, unknown outcomes, the proxy, erasure on request and `doctor`."""

import socket
import socketserver
import threading

import pytest

from tests.support import wire
from tests.support.peers import Recorder, StandInModel, make_certificate
from tests.support.shop import wait_for

PHONE = "15555550100"
CLASSES = {
    "shop": {
        "retried": [4, 80007, 130429, 131056, 131057],
        "unknown": [1, 2, 131000, 131016],
        "paused": [
            0,
            190,
            3,
            10,
            200,
            299,
            131005,
            368,
            131031,
            130497,
            131042,
            131048,
            131064,
            33,
            131037,
            131045,
            133010,
        ],
        "failed": [
            131047,
            131026,
            131050,
            131049,
            130472,
            131021,
            131030,
            131062,
            100,
            131008,
            131009,
            131051,
            135000,
        ]
        + [131053, 132000, 132001, 132005, 132007, 132012, 132018, 132015, 132016],
    },
    "oa": {
        "retried": [45011],
        "unknown": [-1],
        "paused": [40013, 40125, 40243, 40164, 89501, 89503, 89506, 89507, 45009, 48001, 48004, 50002],
        "failed": [45015, 45047, 43004, 48002, 40003, 40008, 43019, 44002, 44004, 45002, 47001, 70000, 12345],
    },
}


def pause_of(shop, channel="shop"):
    return {item["name"]: item["paused"] for item in shop.get("/channels")["items"]}[channel]


@pytest.mark.parametrize("channel", CLASSES)
def test_every_documented_error_code(shop, channel):
    verdicts = {"retried": "not_sent", "paused": "account_fault"}
    expected = {}
    for name, codes in CLASSES[channel].items():
        for code in codes:
            customer = f"{'o' if channel == 'oa' else ''}1555{len(expected)}"
            shop.fault(error=code)
            chat = shop.says(customer, "hello")
            shop.approve(chat)
            expected[chat["id"]] = (verdicts.get(name, name), f"error {code}")
            if name == "paused":
                wait_for(lambda: pause_of(shop, channel))
                shop.api("POST", f"/channels/{channel}/resume")
            shop.outcome(customer) if name != "retried" else wait_for(
                lambda: shop.replies(customer)[0]["cause"] or shop.replies(customer)[0]["state"] != "queued"
            )
            if name == "retried":
                shop.api("POST", f"/drafts/{chat['draft']['id']}/recall")
    first = {entry["conversation"]: entry["details"] for entry in reversed(shop.audit("send_outcome"))}
    assert all(
        first[key]["outcome"] == verdict and cause in first[key]["cause"]
        for key, (verdict, cause) in expected.items()
    )


def test_an_account_fault_pauses_alerts_and_loses_nothing(idle):
    with Recorder(lambda _: (200, b"ok")) as target:
        shop = idle.configure(
            notifiers={"owner": {"type": "slack", "team": "admin", "url": target.url}}
        ).start()
        shop.fault(error=190)
        shop.approve(shop.says(PHONE, "hello"))
        assert "access_token" in wait_for(lambda: target.received)[0].json["text"]
    for customer in ("15551", "15552", "oCustomer"):
        shop.approve(shop.says(customer, "hello"))
    shop.outcome("oCustomer", "sent")
    assert len(shop.calls()) == 2 and shop.api("POST", "/channels/shop/resume", by="sales").status == 403

    shop.stop().sql("UPDATE conversations SET window_ends_at = 1 WHERE phone = '15552'")
    assert "window" in shop.start().outcome("15552", "failed")["cause"]
    wait_for(lambda: len(shop.delivered()) == 3)
    assert pause_of(shop) is None


def test_a_token_fault_and_a_failed_status_pause_too(shop):
    shop.fault(call="token", error=40001)
    shop.fault(status=200, body='{"messages": [{"id": "wamid.1"}]}')
    for customer in ("oCustomer", PHONE):
        shop.approve(shop.says(customer, "hello"))
    shop.outcome(PHONE, "sent")
    shop.post_status(id="wamid.1", status="failed", errors=[{"code": 131042}])
    assert (
        "payment" in pause_of(shop)["cause"]
        and "app_secret" in wait_for(lambda: pause_of(shop, "oa"))["cause"]
    )


@pytest.mark.parametrize("arrived", [True, False])
def test_a_person_settles_an_unknown_outcome(shop, arrived):
    shop.fault(hang_up=True)
    shop.approve(shop.says("oCustomer", "What time do you open?"))
    path = f"/messages/{shop.outcome('oCustomer', 'unknown')['id']}/outcome"
    assert [shop.api("POST", path, {"arrived": arrived}, "desk").status for _ in range(2)] == [200, 409]
    chat = shop.chat("oCustomer")
    assert (chat["messages"][1]["state"], bool(chat["draft"]), len(shop.calls())) == (
        "delivered" if arrived else "failed",
        not arrived,
        1,
    )


@pytest.mark.parametrize("meanwhile", ["nothing", "approved again", "erased"])
def test_a_reply_thought_lost_is_not_offered_or_sent_once_it_has_arrived(shop, meanwhile):
    shop.fault(hang_up=True)
    chat = shop.says("15555550100", "What time do you open?")
    shop.approve(chat)
    lost = shop.outcome("15555550100", "unknown")
    shop.stop().configure(sending={"undo_seconds": 600}).start()
    if meanwhile == "erased":
        shop.api("POST", f"/conversations/{chat['id']}/erase", {})
    assert shop.api("POST", f"/messages/{lost['id']}/outcome", {"arrived": False}).status == 200
    if meanwhile == "approved again":
        assert shop.approve(shop.chat("15555550100")).status == 200
    if meanwhile != "erased":
        ((reference,),) = shop.sql("SELECT reference || '.1' FROM outbox WHERE message_id = ?", lost["id"])
        shop.post_status(id="wamid.late", status="played", biz_opaque_callback_data=reference)
    after = shop.get(f"/conversations/{chat['id']}")
    states = {"nothing": ["read"], "approved again": ["read", "recalled"], "erased": ["failed"]}[meanwhile]
    assert ([message["state"] for message in after["messages"][1:]], after["draft"]) == (states, None)
    shop.run("audit", "verify")


def test_https_goes_through_the_proxy(idle, tmp_path):
    asked = []

    class Tunnel(socketserver.StreamRequestHandler):
        def handle(self):
            asked.append(b"".join(iter(self.rfile.readline, b"\r\n")).decode())
            self.wfile.write(b"HTTP/1.1 200 OK\r\n\r\n")
            with socket.create_connection(("127.0.0.1", platform.server_port)) as onward:
                threading.Thread(target=self.copy, args=(onward, self.connection), daemon=True).start()
                self.copy(self.connection, onward)

        @staticmethod
        def copy(source, target):
            while data := source.recv(65536):
                target.sendall(data)

    certificate = make_certificate(tmp_path, "platform")
    with Recorder(lambda _: (200, {"id": "1"}), certificate) as platform, socketserver.TCPServer(
        ("127.0.0.1", 0), Tunnel
    ) as proxy:
        threading.Thread(target=proxy.handle_request, daemon=True).start()
        idle.settings["channels"] = {"shop": {**wire.WHATSAPP, "api_url": platform.url}}
        idle.configure(
            outbound={
                "ca_file": str(certificate[0]),
                "proxy": f"http://me:p%40ss@127.0.0.1:{proxy.server_address[1]}",
            }
        ).run("doctor")
    assert (
        asked[0].startswith(f"CONNECT localhost:{platform.server_port} ") and "Basic bWU6cEBzcw==" in asked[0]
    )


def test_doctor_checks_everything_and_messages_nobody(shop):
    with StandInModel(lambda _: "OK") as model, Recorder(lambda _: (200, {})) as target:
        shop.configure(
            model={"url": model.url, "chat": "x"},
            notifiers={"robot": {"type": "wecom", "url": target.url}},
            webhooks={"public_url": "https://shop.example"},
        )
        report = shop.run("doctor").stdout
        assert "https://shop.example/webhooks/oa" in report and report.count("ok  ") == 8
        assert target.received == [] and shop.calls() == []
    make_certificate(shop.folder / "certs", "site")
    shop.settings["channels"]["shop"]["access_token"] = "expired"
    report = shop.configure(admin={"certificate": "certs/site.pem", "key": "certs/site.key"}).run(
        "doctor", check=False
    )
    assert (
        report.returncode == 1
        and report.stdout.count("FAILED") == 4
        and "error 190" in report.stdout
        and "expires within" in report.stdout
    )


def test_an_account_fault_on_a_download_pauses_and_alerts(idle):
    refusal = {"errcode": 40164, "error": {"code": 190}}
    with Recorder(lambda _: (200, refusal)) as wechat, Recorder(lambda _: (401, refusal)) as meta:
        idle.settings["channels"]["oa"]["api_url"] = wechat.url
        idle.settings["channels"]["shop"]["api_url"] = meta.url
        shop = idle.configure().start()
        shop.post_wechat(wire.wechat_xml("oCustomer", MsgType="image", MediaId="m", MsgId=1))
        shop.post_message(wire.whatsapp_message(PHONE, type="image", image={"id": "1"}))
        assert "40164" in wait_for(lambda: pause_of(shop, "oa"))["cause"]
        assert "190" in wait_for(lambda: pause_of(shop))["cause"]


def test_an_account_error_that_follows_one_message_fails_it_alone(idle):
    def answer(received):
        refusal = {"error": {"code": 130497, "fbtrace_id": "Atrace", "error_data": {"details": PHONE}}}
        return (400, refusal) if received.json["to"] == "+" + PHONE else (200, {"messages": [{"id": "w.1"}]})

    with Recorder(answer) as platform:
        idle.settings["channels"]["shop"]["api_url"] = platform.url
        shop = idle.configure().start()
        for customer in (PHONE, "15551"):
            shop.post_message(wire.whatsapp_message(customer, "hello"))
            shop.approve(shop.chat(customer))
            wait_for(lambda: pause_of(shop))
        assert "Atrace" in shop.server_log() and PHONE not in shop.server_log()
        shop.stop().start()
        wait_for(lambda: len(platform.received) == 2)
        assert "other customers" in shop.stop().start().outcome(PHONE, "failed")["cause"]
        assert shop.outcome("15551", "sent") and pause_of(shop) is None
