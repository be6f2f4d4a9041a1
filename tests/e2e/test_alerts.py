import base64
import contextlib
import email
import hmac
import re
import time
from urllib.parse import parse_qs, urlparse

import pytest
from aiosmtpd.controller import Controller

from tests.support import wire
from tests.support.peers import Recorder
from tests.support.shop import reserve_port, wait_for

KEY = b"k" * 24
SECRET = "whsec_" + base64.b64encode(KEY).decode()
HOSTILE = 'price? <@all> <at user_id="all">x</at> & @boss\n/stop \u202ehttps://evil.example/a'
ACCEPTED = {"errcode": 0, "code": 0, "ok": True}


def signed(key, message):
    return base64.b64encode(hmac.digest(key, message, "sha256")).decode()


def with_hook(shop, target, team="sales"):
    hook = {"type": "webhook", "team": team, "url": target.url + "/hook", "secret": SECRET}
    return shop.configure(notifiers={"hook": hook}, admin={"public_url": "https://staff.example"})


def kinds(target):
    return [received.json["type"] for received in target.received]


def test_an_auditors_target_gets_no_customers_words(idle):
    with Recorder(lambda _: (200, b"ok")) as target:
        notifiers = {
            team: {"type": "slack", "team": team, "url": f"{target.url}/{team}"}
            for team in ("audit", "sales")
        }
        shop = idle.configure(notifiers=notifiers).start()
        shop.approve(shop.says("15551", "What time do you open?"))
        shop.api("PUT", f"/messages/{shop.outcome('15551')['id']}/wrong-promise", {"cause": "staff"})
        wait_for(lambda: any(b"wrong promise" in one.body for one in target.received))
        wait_for(lambda: not shop.sql("SELECT 1 FROM alerts"))
    assert [one.path for one in target.received if b"wrong promise" in one.body] == ["/sales"]


def test_every_kind_of_target(idle):
    with Recorder(lambda _: (200, ACCEPTED)) as target:
        notifiers = {
            kind: {"type": kind, "team": "sales", "url": f"{target.url}/{kind}?key=K"}
            for kind in ("wecom", "dingtalk", "feishu", "slack")
        }
        notifiers["dingtalk"]["secret"] = notifiers["feishu"]["secret"] = "demo"
        notifiers["telegram"] = {
            "type": "telegram",
            "token": "1:T",
            "chat_id": -1001234567890,
            "api_url": target.url,
        }
        notifiers["desk"] = {"type": "slack", "team": "front_desk", "url": target.url + "/desk"}
        chat = with_hook(idle.configure(notifiers=notifiers), target).start().says("15555550100", HOSTILE)
        wait_for(lambda: len(target.received) == 6)
    got = {urlparse(received.path).path: received for received in target.received}
    texts = [got[path].json["text"]["content"] for path in ("/wecom", "/dingtalk")]
    texts += [
        got["/feishu"].json["content"]["text"],
        got["/slack"].json["text"],
        got["/bot1:T/sendMessage"].json["text"],
        got["/hook"].json["data"]["text"],
    ]
    for text in texts:
        heading, link, words = text.split("\n")
        assert (heading, link) == ("Sales: quote", f"https://staff.example/#/conversations/{chat['id']}")
        assert "price?" in words and not re.search("[<>@\u202e]|://|evil\\.example| /stop", words)
    assert "&amp;" in got["/slack"].json["text"] and got["/slack"].json["mrkdwn"] is False
    assert got["/bot1:T/sendMessage"].json["chat_id"] == -1001234567890

    query = parse_qs(urlparse(got["/dingtalk"].path).query)
    assert query["sign"] == [signed(b"demo", f"{query['timestamp'][0]}\ndemo".encode())]
    assert got["/feishu"].json["sign"] == signed(f"{got['/feishu'].json['timestamp']}\ndemo".encode(), b"")
    headers = got["/hook"].headers
    assert headers["webhook-signature"] == "v1," + signed(
        KEY, f"{headers['webhook-id']}.{headers['webhook-timestamp']}.".encode() + got["/hook"].body
    )


class Mailbox(list):
    async def handle_DATA(self, server, session, envelope):
        self.append(envelope)
        return "250 OK"


@contextlib.contextmanager
def mail_server():
    mailbox = Mailbox()
    with reserve_port() as holder:
        smtp = Controller(mailbox, hostname="127.0.0.1", port=holder.getsockname()[1])
        smtp.start()
        people = {"from": "a@example.com", "to": "b@example.com, c@example.com"}
        yield mailbox, {"type": "email", "url": f"smtp://127.0.0.1:{smtp.port}", **people}
        smtp.stop()


def test_email_and_the_test_command(idle):
    with mail_server() as (mailbox, mail), Recorder(lambda _: (200, {"errcode": 93000})) as broken:
        shop = idle.configure(
            notifiers={"mail": mail, "robot": {"type": "wecom", "url": broken.url + "/?key=SECRETKEY"}}
        )
        tried = shop.run("notify", "test", check=False)
        assert (tried.returncode, tried.stdout) == (
            1,
            "mail (email): delivered\nrobot (wecom): failed: error 93000\n",
        )
        shop.start().says("15555550100", "多少钱\r\nBcc: x@example.com")
        wait_for(lambda: len(mailbox) == 2 and len(broken.received) == 3)
    (part,) = email.message_from_bytes(mailbox[1].content).get_payload()
    assert (
        mailbox[1].rcpt_tos == ["b@example.com", "c@example.com"]
        and "多少钱 Bcc" in part.get_payload(decode=True).decode()
    )
    assert ["Customer:" in received.json["text"]["content"] for received in broken.received] == [
        False,
        True,
        False,
    ]
    assert "SECRETKEY" not in shop.server.output()


def test_a_burst_is_merged_to_fit(idle):
    with Recorder(lambda _: (200, ACCEPTED)) as target:
        shop = idle.configure(notifiers={"robot": {"type": "wecom", "url": target.url}}).start()
        messages = [wire.whatsapp_message(f"1555{number}", "多少钱" * 200) for number in range(100)]
        shop.post_whatsapp(wire.whatsapp_body([wire.whatsapp_change(messages=messages)]))
        wait_for(lambda: target.received and shop.get("/notifiers")["items"][0]["waiting"] == 0)
    (text,) = [received.json["text"]["content"] for received in target.received]
    assert (
        len(text.encode()) <= 2048
        and text.count("Sales: quote") + int(re.search(r"and (\d+) more", text)[1]) == 100
    )


def test_alerts_outlive_a_restart_and_a_dead_target_delays_no_other(idle):
    status = [503]
    with Recorder(lambda _: (status[0], {})) as flaky, Recorder(lambda _: (200, b"ok")) as healthy:
        shop = with_hook(
            idle.configure(notifiers={"slack": {"type": "slack", "url": healthy.url}}), flaky
        ).start()
        shop.says("15555550100", "how much?")
        wait_for(
            lambda: healthy.received
            and {item["name"]: item["failure"] for item in shop.get("/notifiers")["items"]}
            == {"hook": "HTTP 503", "slack": None}
        )
        assert shop.api("GET", "/notifiers", by="sales").status == 403
        shop.stop()
        status[0] = 200
        shop.start()
        wait_for(lambda: sum(item["waiting"] for item in shop.get("/notifiers")["items"]) == 0)
    assert (
        len(flaky.received) >= 2 and len({received.headers["webhook-id"] for received in flaky.received}) == 1
    )


@pytest.mark.parametrize("is_open", [True, False])
def test_an_unclaimed_escalation_is_raised_again(idle, is_open):
    hour = (time.gmtime().tm_hour + 6) % 24
    hours = {"time_zone": "UTC", "hours": "00:00-24:00" if is_open else f"{hour}:00-{hour}:30"}
    with Recorder(lambda _: (200, {})) as target:
        shop = with_hook(idle.configure(shop=hours), target).start()
        claimed = shop.says("15550", "how much?")
        shop.api("POST", f"/conversations/{claimed['id']}/claim")
        shop.says("15551", "how much?")
        shop.says("15552", "how much?", age_seconds=23 * 3600)
        assert shop.sql("SELECT remind_at - opened_at FROM escalations") == [(None,), (900_000,), (900_000,)]
        shop.sql("UPDATE escalations SET remind_at = 0 WHERE remind_at IS NOT NULL")
        wait_for(lambda: "alert.window_closing" in kinds(target))
    assert kinds(target) == ["alert.escalation"] * 3 + ["alert.reminder"] * is_open + ["alert.window_closing"]


def test_stale_rates_at_opening_and_the_weekly_review(idle):
    idle.write("kb/facts/old.md", "---\nowner: Buying\nvalid_until: 2020-01-01\n---\nAn old offer.")
    with Recorder(lambda _: (200, {})) as target:
        shop = with_hook(idle, target, team="all").start()
        shop.api("PUT", "/rates/silver", {"value": "90", "unit": "INR/g"})
        wait_for(lambda: len(shop.sql("SELECT * FROM chores")) == 4)
        shop.sql("UPDATE rates SET set_at = 0")
        shop.sql("UPDATE chores SET done_at = 0 WHERE name NOT IN ('morning', 'evening')")
        wait_for(lambda: len(target.received) == 3)
    texts = [received.json["data"]["text"] for received in target.received]
    assert "silver" in texts[0] and "for Buying, 1 in all: facts/old[.]md (expired)" in texts[2]


def test_a_saved_mailbox_serves_as_a_checkpoint(idle, tmp_path):
    with mail_server() as (mailbox, mail):
        idle.configure(notifiers={"mail": {**mail, "team": "audit"}}).start()
        wait_for(lambda: mailbox)
    (tmp_path / "mbox").write_bytes(mailbox[0].content)
    assert "that it holds: 1." in idle.run("audit", "verify", "--checkpoint", tmp_path / "mbox").stdout
