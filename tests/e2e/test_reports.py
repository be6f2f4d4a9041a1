"""A scripted month across a daylight-saving change, with each figure worked out here as well."""

import collections
import contextlib
import csv
import datetime
import io
import json
import math
import random
import statistics
import time
from dataclasses import dataclass
from zoneinfo import ZoneInfo

import pytest

from tests.e2e.test_alerts import kinds, with_hook
from tests.support import wire
from tests.support.machine import Machine
from tests.support.peers import Recorder
from tests.support.shop import wait_for

ZONE = ZoneInfo("America/New_York")
FIRST, LAST = datetime.date(2025, 10, 15), datetime.date(2025, 11, 13)
HOURS, UNKNOWN = "What time do you open?", "Do you sell okapi saddles?"
QUESTIONS = {
    "untouched": (HOURS, None),
    "edited": (HOURS, None),
    "priced": ("How much is the lotus bangle?", "quote"),
    "ignored": ("Any discount on this?", "discount"),
    "complaint": ("I am very disappointed, the clasp broke", "complaint"),
    "needless": (HOURS, None),
}


def local(day, hour, minute=0):
    return datetime.datetime(day.year, day.month, day.day, hour, minute, tzinfo=ZONE)


def accept(received):
    reference = json.loads(received.body).get("biz_opaque_callback_data")
    return 200, {
        "messages": [{"id": f"w.{reference}"}],
        "errcode": 0,
        "access_token": "T",
        "expires_in": 7200,
    }


@contextlib.contextmanager
def shop_at(idle, now):
    with Recorder(accept) as platform:
        for channel in idle.settings["channels"].values():
            channel["api_url"] = platform.url
        clock = Machine(idle).set(now)
        idle.configure(shop={"time_zone": ZONE.key, "hours": "Mon-Sat 10:00-18:00"})
        yield idle.start(sandbox=False, env=clock.env), clock
        idle.run("audit", "verify")


def ask(shop, clock, customer, text):
    if customer.startswith("o"):
        shop.post_wechat(wire.wechat_xml(customer, text, CreateTime=clock.seconds))
    else:
        shop.post_message(wire.whatsapp_message(customer, text, timestamp=str(clock.seconds)))
    shop.settle()
    return shop.get(f"/conversations/{shop.get('/conversations?limit=1')['items'][0]['id']}")


def send(shop, chat, by="desk"):
    answer = shop.approve(chat, by, acknowledge=True)
    assert answer.status == 200, answer.body
    message_id = answer.json["message_id"]
    wait_for(lambda: shop.get(f"/conversations/{chat['id']}")["last_send"]["state"] == "sent")
    return message_id


@dataclass
class Exchange:
    kind: str
    channel: str
    asked: datetime.datetime
    by: str = None
    claimed: datetime.datetime = None
    replied: datetime.datetime = None
    length: int = 0
    changed: int = 0
    flagged: bool = False
    delivered: bool = False

    @property
    def team(self):
        return "sales" if self.kind in ("priced", "ignored") else "front_desk"


def play(shop, clock, chance, number):
    made = Exchange(chance.choice(list(QUESTIONS)), chance.choice(["shop", "oa"]), clock.now)
    text, reason = QUESTIONS[made.kind]
    chat = ask(shop, clock, f"{'o' if made.channel == 'oa' else ''}1555{number}", text)
    assert (chat["escalation"] or {}).get("reason") == reason
    if made.kind == "needless":
        shop.api("POST", f"/conversations/{chat['id']}/no-reply", {})
    if made.kind in ("ignored", "needless"):
        return made
    made.by = "sales" if made.kind == "priced" else chance.choice(["desk", "admin"])
    if reason:
        clock.advance(chance.randrange(5, 600))
        shop.api("POST", f"/conversations/{chat['id']}/claim", by=made.by)
        made.claimed, chat = clock.now, shop.draft(chat, "Please come by, and we will see to it.", made.by)
    else:
        # Appended characters are an edit distance that needs no algorithm.
        made.changed = chance.randrange(1, 30) if made.kind == "edited" else 0
        made.length = len(chat["draft"]["text"]) + made.changed
        chat = shop.draft(chat, chat["draft"]["text"] + "é" * made.changed, made.by) if made.changed else chat
    clock.advance(chance.randrange(5, 7000))
    message_id, made.replied = send(shop, chat, made.by), clock.now
    made.flagged, made.delivered = chance.random() < 0.1, made.channel == "shop" and chance.random() < 0.8
    if made.flagged:
        shop.api("PUT", f"/messages/{message_id}/wrong-promise", {"cause": "staff"}, "desk")
    if made.delivered:
        ((platform_id,),) = shop.sql("SELECT platform_id FROM outbox WHERE message_id = ?", message_id)
        shop.post_status(id=platform_id, status="delivered")
    return made


def day_of(when):
    return when.astimezone(ZONE).date()


def seconds_open(start, end):
    days = [day for day in {day_of(start), day_of(end)} if day.weekday() != 6]
    spans = [(max(start, local(day, 10)).timestamp(), min(end, local(day, 18)).timestamp()) for day in days]
    return sum(max(0, until - since) for since, until in spans)


def spread(values, suffix=""):
    ranked = sorted(values)
    return {
        "median" + suffix: statistics.median(ranked) if ranked else None,
        "p90" + suffix: ranked[math.ceil(len(ranked) * 9 / 10) - 1] if ranked else None,
    }


def quality(replies):
    drafts = [one for one in replies if one.length]
    waits = spread((one.replied - one.asked).total_seconds() for one in replies)
    return {
        "replies": len(replies),
        "drafts_approved": len(drafts),
        "first_pass_rate": sum(not one.changed for one in drafts) / len(drafts) if drafts else None,
        "edit_ratio": sum(o.changed for o in drafts) / sum(o.length for o in drafts) if drafts else None,
        "first_response_seconds": waits
        | spread((seconds_open(o.asked, o.replied) for o in replies), "_in_hours"),
        "wrong_promises": sum(one.flagged for one in replies),
    }


def escalated(raised, now):
    windows = {"shop": datetime.timedelta(hours=24), "oa": datetime.timedelta(hours=48)}
    return {
        "count": len(raised),
        "windows_missed": sum((one.replied or now) - one.asked >= windows[one.channel] for one in raised),
        "claim_seconds": spread((one.claimed - one.asked).total_seconds() for one in raised if one.claimed),
        "reply_seconds": spread((one.replied - one.asked).total_seconds() for one in raised if one.replied),
    }


def check_rows(rows, name, exchanges, key, figures):
    assert {str(key(one)) for one in exchanges if key(one)} <= {row[name] for row in rows}
    for row in rows:
        assert row == {name: row[name], **figures([one for one in exchanges if str(key(one)) == row[name]])}


def check_period(shop, now, month, first, last, **narrowed):
    query = f"?from={first}&until={last}" + "".join(f"&{key}={value}" for key, value in narrowed.items())
    fields = {"channel": "channel", "team": "team", "person": "by"}
    chosen = [one for one in month if all(getattr(one, fields[key]) == narrowed[key] for key in narrowed)]
    replies = [one for one in chosen if one.replied and first <= day_of(one.replied) <= last]
    report = shop.get("/reports/quality" + query)
    assert {key: report[key] for key in quality([])} == quality(replies)
    assert len(report["days"]) == (last - first).days + 1
    check_rows(report["days"], "day", replies, lambda one: day_of(one.replied), quality)
    for rows, field in (("channels", "channel"), ("teams", "team"), ("people", "by")):
        check_rows(report[rows], "name", replies, lambda one, field=field: getattr(one, field), quality)
    raised = [one for one in chosen if QUESTIONS[one.kind][1] and first <= day_of(one.asked) <= last]
    report = shop.get("/reports/escalations" + query)
    assert {key: report[key] for key in escalated([], now)} == escalated(raised, now)
    check_rows(
        report["items"], "reason", raised, lambda one: QUESTIONS[one.kind][1], lambda r: escalated(r, now)
    )
    check_rows(report["people"], "name", raised, lambda one: one.by, lambda rows: escalated(rows, now))
    hours = collections.Counter(one.asked.astimezone(ZONE).hour for one in raised)
    assert [row["count"] for row in report["hours"]] == [hours[hour] for hour in range(24)]


def test_a_scripted_month(idle, scale):
    chance, month, change = random.Random(8), [], datetime.date(2025, 11, 2)
    days = [FIRST + datetime.timedelta(days) for days in range((LAST - FIRST).days + 1)]
    days = [day for day in days if scale == 1 or abs((day - change).days) < 3]
    with shop_at(idle, local(FIRST, 0)) as (shop, clock):
        for day in days:
            # Before the clocks go back, before opening, before closing and before midnight.
            for start in (local(day, 1, 59), local(day, 9, 30), local(day, 17, 20), local(day, 23, 45)):
                clock.set(max(start, clock.now))
                month.append(play(shop, clock, chance, len(month)))
        assert any(one.replied and day_of(one.replied) != day_of(one.asked) for one in month)
        for narrowed in ({}, {"channel": "oa"}, {"team": "sales"}, {"person": "desk", "channel": "shop"}):
            for first, last in ((FIRST, LAST), (change, change), (FIRST, change - datetime.timedelta(1))):
                check_period(shop, clock.now, month, first, last, **narrowed)
        for day in days:
            asked = [one for one in month if day_of(one.asked) == day]
            assert shop.get(f"/reports/digest?until={day}")["counts"] == {
                **dict.fromkeys(["messages", "conversations", "asked"], len(asked)),
                "price": sum(one.team == "sales" for one in asked),
                "complaints": sum(one.kind == "complaint" for one in asked),
                "open": sum(one.kind == "ignored" and day_of(one.asked) <= day for one in month),
            }
        (billing,) = shop.get(f"/reports/usage?until={change}")["billing"]
        delivered = sum(one.delivered and day_of(one.replied).month == 11 for one in month)
        assert (billing["replies"], billing["billable"]) == (delivered, 0)
        period = ["--from", FIRST, "--until", LAST]
        for name in ("quality", "escalations", "teaching", "usage", "digest"):
            by_command = json.loads(shop.run("report", name, *period, env=clock.env).stdout)
            assert by_command == shop.get(f"/reports/{name}?from={FIRST}&until={LAST}")


def test_the_daily_alerts_and_a_falling_rate(idle):
    monday = datetime.date(2025, 11, 17)
    with Recorder(lambda _: (200, b"ok")) as target:
        with shop_at(with_hook(idle, target, "all"), local(monday - datetime.timedelta(21), 12)) as (
            shop,
            clock,
        ):
            for number in range(30):
                week, place = divmod(number, 10)
                clock.set(local(monday - datetime.timedelta(21 - 7 * week), 12, place))
                chat = ask(shop, clock, f"1555{number}", HOURS)
                send(shop, shop.draft(chat, "From ten.", "desk") if place < 2 * week else chat)
            clock.set(local(monday, 2))
            waiting = ask(shop, clock, "15559999", HOURS)
            assert "alert.first_pass_falling" not in kinds(target)
            clock.set(local(monday, 9, 1))
            wait_for(lambda: "alert.first_pass_falling" in kinds(target))
            clock.set(local(monday, 20, 1))
            wait_for(lambda: "alert.digest" in kinds(target))
    said = collections.defaultdict(list)
    for received in target.received:
        said[received.json["type"].removeprefix("alert.")].append(received.json["data"])
    assert "100%, 80%, 60%" in said["first_pass_falling"][0]["text"]
    assert [one["conversation_id"] for one in said["overnight_drafts"][-2:]] == [None, waiting["id"]]
    assert "Customers: 1." in said["digest"][0]["text"] and said["digest"][0]["link"].endswith("#/digest")


def test_a_wrong_promise_alerts_once_and_a_recalled_reply_does_not_count(idle):
    with Recorder(lambda _: (200, b"ok")) as target:
        shop = with_hook(idle, target, "admin").start()
        shop.approve(shop.says("15551", HOURS))
        path = f"/messages/{shop.outcome('15551')['id']}/wrong-promise"
        for cause in ("staff", "outdated_knowledge"):
            assert shop.api("PUT", path, {"cause": cause, "note": "=1+1"}, "desk").status == 200
        assert shop.api("PUT", "/messages/1/wrong-promise", {"cause": "staff"}).status == 404
        wait_for(lambda: kinds(target) == ["alert.wrong_promise"])
    shop.stop().configure(sending={"undo_seconds": 600}).start()
    chat = shop.says("15552", HOURS)
    shop.approve(chat)
    shop.api("POST", f"/drafts/{chat['draft']['id']}/recall")
    report = shop.get("/reports/quality")
    assert (report["replies"], [one["cause"] for one in report["flagged"]]) == (1, ["outdated_knowledge"])
    sheet = shop.api("GET", "/reports/quality?format=csv").body.decode()
    cells = [cell for row in csv.reader(io.StringIO(sheet)) for cell in row]
    assert sheet.startswith("\ufeff") and "first_pass_rate" in cells and "'=1+1" in cells
    assert shop.api("DELETE", path).status == 200 and shop.get("/reports/quality")["wrong_promises"] == 0


@pytest.mark.parametrize(
    "query, status",
    [("from=yesterday", 400), ("from=2027-02-01&until=2027-01-01", 400), ("from=1990-01-01", 400)]
    + [("team=nobody", 400), ("person=nobody", 404), ("channel=none", 404)],
)
def test_a_period_or_filter_that_makes_no_sense_is_refused(shop, query, status):
    assert shop.api("GET", "/reports/quality?" + query).status == status


def test_unanswered_questions_are_clustered_and_taught_in_one_step(shop):
    for number, text in enumerate([UNKNOWN, "do you sell saddles for an okapi", UNKNOWN, "可以定做鸵鸟鞍吗"]):
        chat = shop.says(f"1555{number}", text)
    shop.reply(shop.chat("15550"), "We do not sell saddles.")
    first, second = shop.get("/reports/teaching")["unanswered"]
    assert (first["count"], first["answer"], second["conversation_id"]) == (
        3,
        "We do not sell saddles.",
        chat["id"],
    )
    lesson = {"question": "\n".join(first["wordings"]), "answer": first["answer"]}
    assert shop.api("POST", "/kb/faq", lesson).status == 200
    assert shop.says("15559", UNKNOWN)["draft"]["text"] == first["answer"]
    shop.run("kb", "add", second["question"], "--answer", "不做。")
    wait_for(lambda: shop.get("/reports/teaching")["unanswered"] == [])
    priced = shop.api("POST", "/kb/faq", {"question": "Is a box extra?", "answer": "A box is ₹200."})
    assert priced.status == 422 and "last valid day" in priced.json["detail"]


def test_the_most_edited_answer_is_reworded_in_one_step(shop):
    for number in range(2):
        shop.reply(shop.says(f"1555{number}", HOURS), 'We open "early", every day.')
    (edited,) = shop.get("/reports/teaching")["edited"]
    assert (edited["count"], edited["question"]) == (2, HOURS)
    assert shop.api("POST", "/kb/faq", {key: edited[key] for key in ("replaces", "answer")}).status == 200
    assert shop.says("15559", HOURS)["draft"]["text"] == edited["answer"]
    assert shop.get("/reports/teaching")["edited"] == []


def test_conversations_are_tagged_and_the_digest_links_them(shop):
    said = {"price": "How much is this ring?", "delivery": "How long does delivery take?"}
    said |= {"complaint": "I am very disappointed with you", "bridal": "有婚礼首饰吗"}
    for number, (tag, text) in enumerate(said.items()):
        assert shop.says(f"1555{number}", text)["tags"] == [tag]
    digest = shop.get("/reports/digest")
    assert [[row["text"] for row in digest[name]] for name in ("price", "complaints")] == [
        [said["price"]],
        [said["complaint"]],
    ]
    printed = shop.run("digest").stdout
    assert (
        "Asked about price (1)" in printed
        and f"/#/conversations/{digest['price'][0]['conversation_id']}" in printed
    )


def test_a_long_digest_counts_all_and_lists_the_first(shop):
    chance, now, price = random.Random(1), int(time.time()), "How much is this ring?"
    said = [
        (now - 3600 + n, f"1555{chance.randrange(700)}", chance.choice([HOURS, HOURS, price, "thanks"]))
        for n in range(1000)
    ]
    messages = [
        wire.whatsapp_message(who, text, timestamp=str(at))
        for at, who, text in chance.sample(said, len(said))
    ]
    shop.post_whatsapp(wire.whatsapp_body([wire.whatsapp_change(messages=[one]) for one in messages]))
    shop.says("oCustomer", price)
    path = f"/reports/digest?from={datetime.date.today() - datetime.timedelta(2)}&channel="
    digest = shop.get(path + "shop")
    assert digest["counts"]["messages"] == 1000
    assert digest["counts"]["conversations"] == len({who for _, who, _ in said})
    for name, texts in {"asked": (HOURS, price), "price": (price,)}.items():
        first = {}
        for _, who, text in said:
            if text in texts:
                first.setdefault(who, text)
        assert digest["counts"][name] == len(first) > 200
        assert [(row["customer"]["id"], row["text"]) for row in digest[name]] == list(first.items())[:200]
    assert [row["customer"]["id"] for row in shop.get(path + "oa")["open"]] == ["oCustomer"]


@pytest.mark.parametrize(
    "arguments, cause",
    [
        ([HOURS, "--answer", "Always."], "has this question already"),
        ([UNKNOWN, "--answer", "No.", "--valid-until", "2020-01-01"], "has passed"),
        ([UNKNOWN, "--answer", "A good investment."], "blocklist"),
    ],
)
def test_a_lesson_that_could_not_take_effect_is_refused(idle, arguments, cause):
    assert cause in idle.run("kb", "add", *arguments, check=False).stderr


def test_what_a_report_must_not_miscount(idle):
    with shop_at(idle, local(FIRST, 22, 30)) as (shop, clock):
        send(shop, ask(shop, clock, "15551", UNKNOWN))
        chat = ask(shop, clock, "15552", HOURS)
        send(shop, shop.draft(chat, chat["draft"]["text"] + "\n", "desk"))
        report = shop.get("/reports/quality")
        assert (report["replies"], report["drafts_approved"], report["first_pass_rate"]) == (2, 1, 1)
        assert "2025-10-15 22:30:" in shop.api("GET", "/reports/digest?format=csv").body.decode()
        text = QUESTIONS["complaint"][0]
        shop.post_message(wire.whatsapp_message("15553", text, timestamp=str(clock.seconds - 90_000)))
        shop.settle()
        assert shop.get("/reports/escalations")["windows_missed"] == 1
        assert "until" in shop.api("GET", "/reports/quality?to=2025-10-14").json["detail"]
        assert shop.api("POST", "/jobs/wording", {"txt": "cheapest"}).status == 400
        assert shop.api("POST", "/jobs/wording", {"text": "a", "channel": "none"}).status == 404
