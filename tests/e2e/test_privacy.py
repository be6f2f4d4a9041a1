"""Erasure, holds, retention, a customer's export, and backups."""

import base64
import collections
import contextlib
import io
import json
import os
import random
import re
import threading
import time
import zipfile

import pytest

from tests.e2e.test_media import attach
from tests.support import wire
from tests.support.peers import StandInModel
from tests.support.shop import Shop, countersign, wait_for

PHONE, HOURS = "15555550177", "What time do you open?"
WAMID = "wamid." + base64.b64encode(PHONE.encode()).decode()
TRACES = [PHONE, "US.77zebra", "Zebulon", "zebra", "斑马", "斑 马", WAMID]


def leave_traces(shop):
    """Puts the customer's words and ids everywhere that they can get to. Gives their first webhook."""
    contacts = [{"wa_id": PHONE, "user_id": "US.77zebra", "profile": {"name": "Zebulon"}}]
    first = wire.whatsapp_message(PHONE, "Do you have zebra anklets? 斑马", id=WAMID + "1")
    shop.post_message(first, contacts=contacts)
    chat = shop.chat(PHONE)
    path = f"/conversations/{chat['id']}"
    shop.api("POST", f"/messages/{chat['messages'][0]['id']}/intent", {"intent": "complaint"})
    shop.api("POST", path + "/notes", {"text": "likes zebra stripes"})
    shop.api("PUT", path + "/tags", {"tags": ["zebra"]})
    shop.api("POST", "/kb/proposals", {"question": "zebra?", "answer": "yes", "conversation_id": chat["id"]})
    shop.api(
        "POST", f"/drafts/{shop.draft(chat, 'a zebra draft')['draft']['id']}/reject", {"reason": "zebra"}
    )
    shop.fault(status=200, body=json.dumps({"messages": [{"id": WAMID}]}))
    shop.approve(attach(shop, PHONE, b"a zebra picture", "image/png", "zebra caption"))
    shop.outcome(PHONE, "sent")
    shop.post_message(wire.whatsapp_message(PHONE, "zebra in a group", group_id="1"))
    notice = wire.whatsapp_change(field="unheard_of", wa_id=PHONE, says="zebra")
    shop.post_whatsapp(wire.whatsapp_body([notice]))
    shop.settle()
    assert len(shop.get("/conversations?q=zebra")["items"]) == 2
    return first, path


def traces_in(shop):
    stored = shop.stored_bytes()
    return [trace for trace in TRACES if trace.encode() in stored]


def test_erasure_leaves_no_byte_and_a_redelivery_brings_none_back(idle):
    unreachable = {"sales": {"type": "slack", "url": f"http://127.0.0.1:{idle.sandbox_port}/none"}}
    with StandInModel(
        lambda prompt: "We have zebra ones at ₹5." if "zebra" in prompt else "ESCALATE"
    ) as model:
        shop = idle.configure(model={"url": model.url, "chat": "m"}, notifiers=unreachable).start()
        shop.says("15551", "an okapi question")
        first, path = leave_traces(shop)
    assert traces_in(shop) == TRACES
    assert [shop.api("POST", path + "/erase", by=person).status for person in ("sales", "admin")] == [
        403,
        200,
    ]
    assert traces_in(shop) == [] and b"okapi" in shop.stored_bytes()
    reference = json.loads(shop.calls()[-1]["body"])["biz_opaque_callback_data"]
    shop.post_message(first)
    shop.post_status(id=WAMID, status="read", recipient_id=PHONE, biz_opaque_callback_data=reference)
    assert shop.get("/conversations?q=zebra")["items"] == [] and PHONE not in json.dumps(shop.conversations())
    wait_for(lambda: not traces_in(shop))
    assert not traces_in(shop.stop()) and not [one for one in TRACES if one in shop.server_log()]
    shop.run("audit", "verify")


def test_erasure_among_thousands_whose_pages_have_split_and_moved(shop, scale):
    chance, count = random.Random(3), int(1500 * scale)
    for _ in range(4):
        changes = [
            wire.whatsapp_change(
                contacts=[{"wa_id": f"1555{n:07}", "profile": {"name": f"n{n}zq" * chance.randrange(1, 9)}}],
                messages=[wire.whatsapp_message(f"1555{n:07}", f"w{n}zq " * chance.randrange(1, 40) + HOURS)],
            )
            for n in chance.sample(range(count), count)
        ]
        assert shop.post_whatsapp(wire.whatsapp_body(changes)).status == 200
        for item in chance.sample(shop.conversations(), 20):
            shop.api("POST", f"/conversations/{item['id']}/resolve")
    gone = chance.sample(shop.conversations(), 60)
    for item in gone:
        assert shop.api("POST", f"/conversations/{item['id']}/erase").status == 200
    stored, phones = shop.stored_bytes(), [item["customer"]["id"] for item in gone]
    marks = [mark for phone in phones for mark in (phone, f"n{int(phone[4:])}zq", f"w{int(phone[4:])}zq")]
    assert [mark for mark in marks if mark.encode() in stored] == []


def test_a_customers_export_holds_all_of_it(shop):
    _, path = leave_traces(shop)
    shop.says("15551", "an okapi question")
    archive = zipfile.ZipFile(io.BytesIO(shop.api("GET", path + "/export").body))
    text = archive.read("customer.json").decode()
    for expected in ("Zebulon", "US.77zebra", "斑马", "zebra stripes", "a zebra draft", "zebra in a group"):
        assert expected in text
    assert "okapi" not in text and archive.read("media/1") == b"a zebra picture"
    assert shop.audit("exported")[0]["details"] == {"what": "customer"}
    wait_for(lambda: not list((shop.folder / "data").glob(".*")))


@pytest.mark.parametrize("cause", ["requested", "unsubscribed", "retention"])
def test_a_hold_defers_any_erasure(shop, cause):
    path = f"/conversations/{shop.says('oCustomer', 'a zebra question')['id']}"
    assert [
        shop.api("PUT", path + "/hold", {"reason": "dispute"}, by).status for by in ("sales", "admin")
    ] == [403, 200]
    if cause == "requested":
        assert shop.api("POST", path + "/erase").json == {"deferred": True}
    elif cause == "unsubscribed":
        shop.post_wechat(wire.wechat_xml("oCustomer", MsgType="event", Event="unsubscribe"))
        assert shop.approve(shop.chat("oCustomer")).status == 409
    else:
        shop.says("oOther", "an okapi question")
        shop.stop().configure(retention={"messages": "1s"}).start()
        wait_for(lambda: shop.get("/conversations")["items"][0]["scope"] == "erased")
    assert shop.get(path)["messages"][0]["text"] == "a zebra question"
    assert shop.get(path)["hold"]["erasure_waits"] == (cause != "retention")
    assert shop.api("DELETE", path + "/hold").status == 200
    wait_for(lambda: b"zebra" not in shop.stored_bytes())
    assert [len(shop.audit(kind)) for kind in ("hold_placed", "hold_released")] == [1, 1]


def test_retention_takes_what_is_old_and_only_once_it_is_set(shop):
    old = 40 * 86400
    shop.says("15551", "an ancient zebra", age_seconds=old, name="Zebulon")
    shop.says(PHONE, "an old zebra", age_seconds=old)
    shop.approve(attach(shop, PHONE, b"a picture", "image/png", "a recent okapi"))
    shop.outcome(PHONE, "delivered")
    assert b"ancient zebra" in shop.stop().start().stored_bytes()
    shop.stop().configure(retention={"messages": "30d", "media": "1s"}).start()
    wait_for(lambda: not any(word in shop.stored_bytes() for word in (b"zebra", b"Zebulon", b"a picture")))
    assert [item["customer"]["id"] for item in shop.conversations()] == [PHONE, "erased"]
    chat = shop.chat(PHONE)
    assert chat["messages"][0]["fate"] == "erased" and chat["messages"][-1]["text"] == "a recent okapi"


def test_retention_keeps_a_sent_text_and_its_approval_together(shop):
    shop.reply(shop.says(PHONE, HOURS), "an old zebra")
    shop.outcome(PHONE, "delivered")
    shop.post_message(wire.whatsapp_message(PHONE, "an okapi", timestamp=str(int(time.time()) + 3600)))
    shop.stop().configure(retention={"messages": "1s"}).start()
    wait_for(lambda: b"zebra" not in shop.stored_bytes())
    assert shop.chat(PHONE)["messages"][-1]["text"] == "an okapi"


@contextlib.contextmanager
def restored(shop, file, tmp_path):
    folder = tmp_path / "second" / "shop"
    countersign("-C", folder, "restore", file)
    with contextlib.closing(Shop(folder, shop.tokens)) as copy:
        yield copy
        copy.run("audit", "verify")


def test_a_backup_under_load_restores_to_a_verifying_instance(shop, tmp_path):
    shop.approve(attach(shop, PHONE, b"a picture", "image/png"))
    acknowledged, stop = [], threading.Event()

    def flood(worker):
        while not stop.is_set():
            shop.post_message(wire.whatsapp_message(f"1555{worker}{len(acknowledged) % 50}", HOURS))
            acknowledged.append(worker)

    workers = [threading.Thread(target=flood, args=(worker,)) for worker in range(4)]
    for worker in workers:
        worker.start()
    try:
        before = wait_for(lambda: len(acknowledged) > 300 and len(acknowledged))
        assert "holds secrets" in shop.run("backup", tmp_path / "backup").stderr
    finally:
        stop.set()
        for worker in workers:
            worker.join()
    assert (tmp_path / "backup").stat().st_mode & 0o77 == 0
    with restored(shop, tmp_path / "backup", tmp_path) as copy:
        assert copy.start().settle() > before and copy.api("GET", "/media/1").body == b"a picture"
        assert copy.run("audit", "key").stdout == shop.run("audit", "key").stdout
        assert copy.get("/kb/check")["version"] == shop.get("/kb/check")["version"]
        entries = copy.audit()
        (mark,) = copy.audit("restored")
        assert mark["details"]["head"] == entries[mark["seq"] - 2]["hash"]
        assert "checkpoint" in [entry["kind"] for entry in entries[mark["seq"] : mark["seq"] + 3]]


def test_an_old_backup_sends_nothing_again(idle, tmp_path):
    shop = idle.configure(sending={"undo_seconds": 600}).start()
    shop.approve(shop.says(PHONE, HOURS))
    shop.says("15551", HOURS)
    shop.run("backup", tmp_path / "backup")
    with restored(shop, tmp_path / "backup", tmp_path) as copy:
        copy.sql("UPDATE outbox SET due_at = 0")
        assert copy.start().outcome(PHONE)["state"] == "unknown" and copy.chat(PHONE)["attention"]
        refused = copy.approve(copy.chat("15551")).json
        assert (refused["needs"], refused["findings"][0]["kind"]) == ("acknowledge", "possibly_answered")
        assert copy.calls() == []
        assert copy.approve(copy.chat("15551"), acknowledge=True).status == 200
        assert copy.approve(copy.says("15552", HOURS)).status == 200


def test_restore_refuses_what_it_cannot_vouch_for(shop, tmp_path):
    def refusal(file, folder=tmp_path / "target"):
        done = countersign("-C", folder, "restore", file, check=False)
        assert done.returncode == 1 and not list((tmp_path / "target").glob("*"))
        return done.stderr

    def repacked(changes):
        with zipfile.ZipFile(tmp_path / "good") as good, zipfile.ZipFile(tmp_path / "bad", "w") as bad:
            for name, content in {**{name: good.read(name) for name in good.namelist()}, **changes}.items():
                bad.writestr(name, content)
        return tmp_path / "bad"

    shop.says(PHONE, HOURS)
    shop.run("backup", tmp_path / "good")
    assert "exists" in shop.run("backup", tmp_path / "good", check=False).stderr
    assert "not empty: it holds `" in refusal(tmp_path / "good", shop.folder)
    assert "is a folder" in refusal(shop.folder)
    countersign("-C", tmp_path / "rezipped", "restore", repacked({"config/": ""}))
    (tmp_path / "cut").write_bytes((tmp_path / "good").read_bytes()[:-500])
    assert "cut" in refusal(tmp_path / "cut")
    assert "not those that were backed up" in refusal(repacked({"config/blocklist.txt": "x"}))
    assert "no backup holds" in refusal(repacked({"../outside": "x"}))
    shop.sql("UPDATE messages SET text = 'forged'")
    assert "cannot be restored" in shop.run("backup", tmp_path / "forged", check=False).stderr
    shop.sql("UPDATE messages SET text = ?", HOURS)
    assert "does not verify" in refusal(tmp_path / "forged")


def test_no_page_keeps_a_stale_copy_for_an_erasure_to_miss(shop, scale):
    chance = random.Random(5)
    numbers = chance.sample(range(10**7), int(6000 * scale))
    for first in range(0, len(numbers), 20):
        messages = [
            wire.whatsapp_message(f"1555{n:07}", "hi", from_user_id=f"US.{n}zq")
            for n in numbers[first : first + 20]
        ]
        shop.post_whatsapp(wire.whatsapp_body([wire.whatsapp_change(messages=messages)]))
    shop.settle()
    copies = collections.Counter(re.findall(rb"US\.\d+zq", shop.stop().stored_bytes()))
    # Its row, and its index.
    assert len(copies) == len(numbers) and set(copies.values()) == {2}
    assert shop.sql("PRAGMA integrity_check") == [("ok",)]


def test_erasure_reaches_a_former_number_and_an_interrupted_backup(shop):
    shop.post_message(wire.whatsapp_message(PHONE, "zebra in a group", group_id="1"))
    shop.post_message(wire.whatsapp_message(PHONE, HOURS))
    changed = {"type": "user_changed_number", "wa_id": "15551", "body": "changed"}
    shop.post_message(wire.whatsapp_message(PHONE, type="system", system=changed))
    shop.write("data/.countersign-0123/data/countersign.db", "zebra")
    assert shop.api("POST", f"/conversations/{shop.chat('15551')['id']}/erase").json == {"deferred": False}
    assert traces_in(shop) == []
    assert shop.api("POST", "/messages/1/intent", {"intent": "quote"}).status == 409


def test_a_released_hold_spares_a_customer_who_came_back(shop):
    path = f"/conversations/{shop.says('oCustomer', HOURS)['id']}"
    shop.api("PUT", path + "/hold", {"reason": "dispute"})
    shop.post_wechat(wire.wechat_xml("oCustomer", MsgType="event", Event="unsubscribe"))
    shop.settle()
    time.sleep(1.1)
    shop.says("oCustomer", "I am back")
    assert shop.api("DELETE", path + "/hold").status == 200 and shop.get(path)["scope"] is None


def test_retention_spares_a_fresh_note(shop):
    path = f"/conversations/{shop.says(PHONE, 'a zebra question', age_seconds=40 * 86400)['id']}"
    shop.api("POST", path + "/notes", {"text": "written today"})
    shop.stop().configure(retention={"messages": "30d"}).start()
    wait_for(lambda: shop.get(path)["messages"][0]["fate"] == "erased")
    assert [note["text"] for note in shop.get(path)["notes"]] == ["written today"]


def test_an_expired_text_is_not_offered_again(shop):
    shop.fault(hang_up=True)
    path = f"/conversations/{shop.says(PHONE, HOURS)['id']}"
    shop.approve(shop.get(path))
    sent = shop.outcome(PHONE, "unknown")
    shop.post_message(wire.whatsapp_message(PHONE, "thanks", timestamp=str(int(time.time()) + 600)))
    shop.stop().configure(retention={"messages": "1s"}).start()
    wait_for(lambda: shop.get(path)["messages"][1]["fate"] == "erased")
    assert shop.api("POST", f"/messages/{sent['id']}/outcome", {"arrived": False}).status == 200
    assert shop.get(path)["draft"] is None


def test_a_backup_keeps_hidden_and_oddly_named_files_but_no_sign_in(idle, tmp_path):
    names = [".secrets/token", os.fsdecode("kb/facts/说明.md".encode("gbk"))]
    for name in names:
        idle.write(name, "text")
    idle.settings["channels"]["shop"]["access_token"] = {"file": names[0]}
    session = idle.configure().start().sign_in("admin").session
    idle.run("backup", tmp_path / "backup")
    with restored(idle, tmp_path / "backup", tmp_path) as copy:
        assert [(copy.folder / name).read_text() for name in names] == ["text", "text"]
        assert copy.start().api("GET", "/status", by=session).status == 401


def test_a_backup_that_holds_a_broken_style_card_restores(shop, tmp_path):
    shop.fault(error=190)
    shop.approve(shop.says("15551", "What time do you open?"))
    shop.write("config/style_card.yaml", "tags: {}\ntags: {}\n")
    assert "no such folder" in shop.run("backup", tmp_path / "none/a.zip", check=False).stderr
    shop.run("backup", tmp_path / "a.zip")
    (tmp_path / "again/lost+found").mkdir(parents=True)
    countersign("-C", tmp_path / "again", "restore", tmp_path / "a.zip")
    assert (tmp_path / "again/config/style_card.yaml").read_text() == "tags: {}\ntags: {}\n"
    countersign("-C", tmp_path / "again", "audit", "verify")
