"""The signed log: what it covers, what verifying finds, and how an auditor reads it."""

import csv
import hashlib
import io
import json
import random
import shutil
import sqlite3
from datetime import datetime, timedelta, timezone

import pytest

from tests.support import verify_export, wire
from tests.support.peers import Recorder, StandInModel
from tests.support.shop import PASSWORD, countersign, wait_for

PHONE, HOURS = "15555550100", "What time do you open?"
GUARDS = ("audit_never_changes", "audit_never_shrinks", "drafts_never_change", "blocked_drafts_stay_blocked")


def fault(shop, *options):
    done = shop.run("audit", "verify", *options, check=False)
    return done.stderr if done.returncode else None


def unguard(shop):
    for trigger in (*GUARDS, "outbox_needs_an_approval", "approval_needs_a_person", "sent_stays_sent"):
        shop.sql("DROP TRIGGER " + trigger)
    return shop


def rechain(shop, keep=lambda entry: True):
    """What someone who can write to the database would do to hide a change."""
    entries = [json.loads(text) for (text,) in shop.sql("SELECT entry FROM audit ORDER BY seq")]
    shop.sql("DELETE FROM audit")
    head = b""
    for number, entry in enumerate(filter(keep, entries), 1):
        text = json.dumps({**entry, "seq": number}, separators=(",", ":"), ensure_ascii=False)
        head = hashlib.sha256(head + text.encode()).digest()
        shop.sql("INSERT INTO audit VALUES (?, ?, ?)", number, text, head)
    shop.sql("UPDATE sqlite_sequence SET seq = ? WHERE name = 'audit'", number)


def a_days_work(shop):
    shop.api("PUT", "/rates/gold_22k", {"value": "7,250", "unit": "INR/g"}, "sales")
    shop.approve(shop.says(PHONE, "gold rate today?"), "sales")
    shop.reply(shop.says("oCustomer", "这个多少钱"), "这个是 ¥500", "sales")
    shop.api("POST", f"/drafts/{shop.says('15551', HOURS)['draft']['id']}/reject", {"reason": "no"}, "desk")
    shop.approve(shop.says("15552", HOURS), "desk")
    for customer, state in ((PHONE, "delivered"), ("oCustomer", "sent"), ("15552", "delivered")):
        shop.outcome(customer, state)
    shop.api("POST", f"/conversations/{shop.chat('15552')['id']}/erase")
    shop.api("PATCH", "/people/desk", {"teams": ["sales"]})
    shop.run("audit", "rotate-key")
    shop.says("15553", "Where is your shop?")
    return shop


def test_the_log_covers_what_an_auditor_asks_about(idle):
    shop = a_days_work(idle.start()).stop()
    shop.settings["channels"]["shop"]["access_token"] = "another-secret"
    shop.configure(sending={"undo_seconds": 600}).start()
    chat = shop.chat("15553")
    shop.approve(chat)
    shop.api("POST", f"/drafts/{chat['draft']['id']}/recall")
    shop.sign_in("desk", password="wrong password")
    shop.api("DELETE", "/session", by=shop.sign_in("desk").session)
    shop.api("DELETE", f"/tokens/{shop.get('/tokens', 'auditor')['items'][0]['id']}")
    shop.api("PUT", "/files/content?path=kb/facts/new.md", {"text": "We polish rings.", "digest": None})
    entries = shop.audit()
    expected = """approved draft_written draft_rejected recalled send_attempted send_outcome status_received
        escalation_opened rate_set knowledge_changed file_changed settings_changed signed_in signed_out
        sign_in_failed user_added user_changed token_issued token_revoked exported erased checkpoint"""
    assert set(expected.split()) <= {entry["kind"] for entry in entries}
    assert [len(one["details"]["acknowledged"]) for one in shop.audit("approved")] == [0, 1, 0, 0]
    assert shop.audit("settings_changed")[-1]["details"]["changed"] == {
        "channels.shop.access_token": "(not shown)",
        "sending.undo_seconds": "600",
    }
    assert "another-secret" not in json.dumps(entries) and not fault(shop)


def test_an_export_verifies_offline_with_any_key_that_has_signed_it(shop, tmp_path):
    keys = [shop.run("audit", "key").stdout, a_days_work(shop).run("audit", "key").stdout]
    countersign("init", tmp_path / "other")
    stranger = countersign("-C", tmp_path / "other", "audit", "key").stdout
    by_api = shop.api("GET", "/audit/export", by="auditor").body
    windows = b"\xef\xbb\xbf" + by_api.replace(b"\n", b"\r\n")
    for export in (shop.run("audit", "export").stdout.encode(), by_api, windows):
        (tmp_path / "log").write_bytes(export)
        for key in (*keys, stranger):
            (tmp_path / "key").write_text(key)
            options = ("audit", "verify", tmp_path / "log", "--key", tmp_path / "key")
            assert countersign("-C", tmp_path / "none", *options, check=False).returncode == (key == stranger)
    assert (
        keys[0] != keys[1] and [verify_export.verify(by_api, key.encode()) > 40 for key in keys] == [True] * 2
    )
    with pytest.raises(AssertionError):
        verify_export.verify(by_api, stranger.encode())


@pytest.mark.parametrize(
    "change, expected",
    [
        ("UPDATE audit SET entry = replace(entry, 'desk', 'boss') WHERE seq >= 4", "entry 4: changed"),
        ("DELETE FROM audit WHERE seq = 5", "entry 5: missing"),
        ("DELETE FROM audit WHERE seq > 6", "entry 7: missing from the end"),
        ("UPDATE messages SET text = 'other' WHERE direction = 'out'", "another text"),
        ("UPDATE messages SET text = 'other' WHERE direction = 'in'", ": was for another text"),
        ("UPDATE messages SET text = '', salt = x'', fate = 'erased' WHERE id = 1", "no erasure is recorded"),
        ("UPDATE approvals SET user_id = 2", "not the one that the log records"),
        ("DELETE FROM approvals", "its approval is gone"),
        ("UPDATE users SET role = 'admin'", "not as the log has them"),
    ],
)
def test_verify_names_the_first_fault(idle, change, expected):
    shop = idle.start()
    shop.approve(shop.says(PHONE, "hello"))
    unguard(shop.stop()).sql(change)
    assert expected in fault(shop)


def test_an_approver_must_have_been_entitled_at_the_time(idle):
    shop = idle.start()
    shop.sql("UPDATE users SET in_sales = 1 WHERE name = 'desk'")
    shop.reply(shop.says(PHONE, "how much is this?"), "It is ₹500", "desk")
    shop.sql("UPDATE users SET in_sales = 0 WHERE name = 'desk'")
    assert "not entitled at that time" in fault(shop)


def test_a_rewrite_without_the_key_is_found_and_never_signed(idle):
    with Recorder(lambda _: (200, b"ok")) as target:
        shop = idle.configure(notifiers={"owner": {"type": "slack", "url": target.url}}).start()
        unguard(shop.stop()).sql("UPDATE audit SET entry = replace(entry, 'operator', 'admin')")
        shop.sql("UPDATE users SET role = 'admin' WHERE role = 'operator'")
        rechain(shop)
        assert "signature does not fit" in fault(shop)
        rechain(shop, lambda entry: entry["seq"] == 1 or entry["kind"] != "checkpoint")
        assert "saved checkpoint" in fault(shop)
        assert "not signed" in shop.run("audit", "checkpoint", check=False).stderr
        shop.start()
        wait_for(lambda: any(b"cannot be signed" in one.body for one in target.received))


def test_a_delivered_checkpoint_exposes_the_keys_holder(idle, tmp_path):
    shutil.copytree(idle.folder / "data", tmp_path / "earlier")
    with Recorder(lambda _: (200, b"ok")) as vault, Recorder(lambda _: (200, b"ok")) as staff:
        targets = {"vault": {"type": "slack", "team": "audit", "url": vault.url}}
        targets["staff"] = {"type": "slack", "url": staff.url}
        shop = idle.configure(
            notifiers=targets, audit={"checkpoint_every": "1s", "deliver_every": "1s"}
        ).start()
        shop.approve(shop.says(PHONE, "hello"))
        ((approved,),) = shop.sql("SELECT audit_seq FROM approvals")
        wait_for(lambda: vault.received and int(vault.received[-1].json["text"].split()[5]) > approved)
        (tmp_path / "saved").write_text(vault.received[-1].json["text"])
        assert not fault(shop.stop(), "--checkpoint", tmp_path / "saved") and not staff.received
    shutil.rmtree(shop.folder / "data")
    shutil.copytree(tmp_path / "earlier", shop.folder / "data")
    assert not fault(shop) and "rolled back" in fault(shop, "--checkpoint", tmp_path / "saved")
    shop.start().says(PHONE, *["hello"] * 20)
    assert not fault(shop) and "rewritten" in fault(shop, "--checkpoint", tmp_path / "saved")
    pasted = {"checkpoints": (tmp_path / "saved").read_text()}
    assert "rewritten" in shop.api("POST", "/audit/verify", pasted, "auditor").json["fault"]


def test_shutdown_signs_the_head_and_a_rotation_survives_a_crash(shop):
    wait_for(lambda: shop.get("/audit/state")["unsigned"] == 0)
    shop.says(PHONE, "hello")
    assert shop.get("/audit/state", "auditor")["unsigned"] > 0
    assert '"kind":"checkpoint"' in shop.stop().sql("SELECT entry FROM audit ORDER BY seq DESC")[0][0]
    kept = shop.folder / "data/audit"
    old, new = (kept / "key.pem").read_bytes(), shop.run("audit", "rotate-key").stdout
    (kept / "key.pem").rename(kept / "next-key.pem")
    (kept / "key.pem").write_bytes(old)
    assert shop.run("audit", "key").stdout == new == shop.start().get("/audit/state")["key"]


# Each table, with the columns that the log vouches for.
VOUCHED = {
    "audit": "seq entry hash",
    "messages": "text salt at direction conversation_id",
    "drafts": "text salt origin extras sources findings answers created_at conversation_id author_id",
    "approvals": "draft_id user_id credential_id phone recipient_user_id digest for_sales at audit_seq",
    "outbox": "message_id conversation_id channel state attempts",
    "users": "name role in_sales in_front_desk disabled",
    "credentials": "user_id kind read_only",
    "rates": "name value unit set_by set_at",
}
CHOICES = {
    "direction": ["in", "out"],
    "origin": ["faq", "model", "person"],
    "state": ["queued", "sent", "failed", "read", "recalled"],
    "role": ["admin", "operator", "auditor"],
    "kind": ["sign_in", "token"],
    **dict.fromkeys(["for_sales", "in_sales", "in_front_desk", "disabled", "read_only"], [0, 1]),
}
# An erased row has no more to vouch for than that it is blank.
STILL_THERE = {
    "drafts": "length(salt) > 0",
    "outbox": "message_id IN (SELECT id FROM messages WHERE fate <> 'erased')",
}


def altered(chance, column, value):
    if column in CHOICES:
        return chance.choice([other for other in CHOICES[column] if other != value])
    if value is None:
        return 1
    if isinstance(value, int):
        return value + chance.choice([-2, -1, 1, 1000])
    if column == "answers":
        return json.dumps(json.loads(value) + [chance.randrange(99)])
    at, extra = chance.randrange(len(value) + 1), chance.choice('0a"{,好')
    extra = extra.encode() if isinstance(value, bytes) else extra
    return value[:at] + extra + value[at + chance.randrange(2) :]


def change_database(chance, db):
    table = chance.choice(list(VOUCHED))
    rows = [rowid for (rowid,) in db.execute(f"SELECT rowid FROM {table} WHERE {STILL_THERE.get(table, 1)}")]
    rowid, other = chance.sample(rows * 2, 2)
    column, how = chance.choice(VOUCHED[table].split()), chance.choice(
        ["change"] * 5 + ["remove", "add", "swap"]
    )
    read = f"SELECT {column} FROM {table} WHERE rowid = ?"
    write = f"UPDATE {table} SET {column} = ? WHERE rowid = ?"
    (mine,), (theirs,) = db.execute(read, [rowid]).fetchone(), db.execute(read, [other]).fetchone()
    if how == "remove":
        db.execute(f"DELETE FROM {table} WHERE rowid = ?", [rowid])
    elif how == "add":
        _, *rest = db.execute(f"SELECT * FROM {table} WHERE rowid = ?", [rowid]).fetchone()
        db.execute(f"INSERT INTO {table} VALUES (?{', ?' * len(rest)})", [chance.choice([None, -1]), *rest])
    else:
        value = theirs if how == "swap" else altered(chance, column, mine)
        if value == mine:
            return None
        db.executemany(write, [(value, rowid), (mine, other)][: 1 + (how == "swap")])
    return f"{how} {table}.{column} of row {rowid}"


def test_every_random_change_to_the_database_is_detected(idle, scale):
    shop = unguard(a_days_work(idle.start()).stop())
    database, chance, tried = shop.folder / "data/countersign.db", random.Random(7), 0
    shop.sql("PRAGMA wal_checkpoint(TRUNCATE)")
    intact = database.read_bytes()
    while tried < 1500 * scale:
        db = sqlite3.connect(database)
        db.execute("PRAGMA synchronous = OFF")
        try:
            with db:
                change = change_database(chance, db)
        except sqlite3.IntegrityError:
            change = None
        db.close()
        if change:
            assert fault(shop), change
            tried += 1
            database.write_bytes(intact)
    assert not fault(shop)


def change_export(chance, lines):
    lines, at, other = list(lines), chance.randrange(len(lines)), chance.randrange(len(lines))
    at = chance.choice([at, at, at, len(lines) - 1, len(lines) - 2])
    how = chance.choice(["byte", "byte", "remove", "insert", "swap", "cut", "rechain"])
    if how in ("byte", "rechain"):
        place = chance.randrange(len(lines[at]) - (76 if how == "rechain" else 1))
        lines[at] = lines[at][:place] + bytes([chance.choice(b'019afAF"{}, \xe5')]) + lines[at][place + 1 :]
    elif how == "remove":
        del lines[at]
    elif how == "insert":
        lines.insert(at + 1, lines[other])
    elif how == "swap":
        lines[at], lines[other] = lines[other], lines[at]
    else:
        return b"".join(lines[:at]) + lines[at][: chance.choice([0, chance.randrange(len(lines[at]) - 1)])]
    head = b""
    for number in range(len(lines) - 1 if how == "rechain" else 0):
        head = hashlib.sha256(head + lines[number][:-76] + b"}").digest()
        lines[number] = lines[number][:-67] + head.hex().encode() + b'"}\n'
    return b"".join(lines)


def test_every_random_change_to_an_export_is_detected(shop, tmp_path, scale):
    a_days_work(shop).run("audit", "export")
    intact, chance = shop.run("audit", "export").stdout.encode(), random.Random(7)
    (tmp_path / "key").write_text(shop.run("audit", "key").stdout)
    lines = intact.splitlines(keepends=True)
    changed = {b"".join(lines[:at] + lines[at + 1 :]) for at in range(len(lines))}
    while len(changed) < 1500 * scale:
        changed |= {change_export(chance, lines)} - {intact}
    for export in (*changed, intact):
        (tmp_path / "log").write_bytes(export)
        assert bool(fault(shop, tmp_path / "log", "--key", tmp_path / "key")) == (export != intact)


def test_csv_opens_in_a_spreadsheet_with_no_formula(idle):
    idle.settings["channels"]["-1"] = {**idle.settings["channels"]["shop"], "phone_number_id": "2"}
    shop = idle.configure().start()
    shop.run("user", "add", "王 小明", "--role", "admin", "--password-stdin", stdin=PASSWORD)
    shop.api("PUT", "/rates/tea", {"value": "5", "unit": '=1+1,"x"'}, shop.sign_in("王 小明").session)
    shop.post_message(wire.whatsapp_message(PHONE, "hello"), number="2")
    shop.settle()
    saved = shop.api("GET", "/audit/export?format=csv", by="auditor").body
    assert saved.startswith(b"\xef\xbb\xbf") and shop.run("audit", "export", "--csv").stdout.startswith(
        "\ufeff"
    )
    rows = list(csv.DictReader(io.StringIO(saved.decode("utf-8-sig"), newline="")))
    (rate,) = [row for row in rows if row["kind"] == "rate_set"]
    assert (rate["person"], json.loads(rate["details"])["unit"]) == ("王 小明", '=1+1,"x"')
    assert "'-1" in [row["channel"] for row in rows]
    assert not [cell for row in rows for cell in row.values() if cell.startswith(tuple("=+-@\t\r"))]


def test_each_filter_matches_the_export(idle):
    shop = a_days_work(idle.configure(shop={"time_zone": "UTC"}).start())
    shop.api("PUT", "/rates/tea", {"value": "5", "unit": "g"}, shop.sign_in("sales").session)
    entries = shop.audit()[:-1]
    channels = {item["id"]: item["channel"] for item in shop.conversations()}
    mine, today = shop.chat(PHONE)["id"], datetime.now(timezone.utc).date()

    def by(entry, *path):
        found = entry["by"]
        for key in path:
            found = found and found[key]
        return found

    for query, fits in {
        "": lambda _: True,
        "person=sales&kind=approved": lambda one: by(one, "name") == "sales" and one["kind"] == "approved",
        "credential=sign_in": lambda one: by(one, "credential", "kind") == "sign_in",
        "credential=2": lambda one: by(one, "credential", "id") == 2,
        f"customer=%2B{PHONE}": lambda one: one["conversation"] == mine,
        f"conversation={mine}&credential=token": lambda one: one["conversation"] == mine and one["by"],
        "channel=oa": lambda one: channels.get(one["conversation"]) == "oa",
        f"from={today}&until={today}": lambda one: one["at"].startswith(str(today)),
        f"until={today - timedelta(2)}": lambda _: False,
        "customer=1": lambda _: False,
    }.items():
        found, page = [], {"next": ""}
        while page["next"] is not None:
            page = shop.get(f"/audit?limit=7&cursor={page['next']}&{query}", "auditor")
            found += [one["seq"] for one in page["items"]]
        assert found == [one["seq"] for one in reversed(entries) if fits(one)], query
    for query in ("kind=x", "from=yesterday", "credential=a%20OR%20b"):
        assert shop.api("GET", "/audit?" + query).status == 400


def test_a_sent_messages_whole_story(idle):
    with StandInModel(lambda _: "It is ₹900.") as model:
        shop = idle.configure(model={"url": model.url, "chat": "m"}).start()
        shop.approve(shop.says(PHONE, "hello"))
        chat = shop.says(PHONE, "Do you have anklets?", HOURS)
    source = chat["draft"]["sources"][0]
    shop.reply(chat, chat["draft"]["text"] + " Ready in 3 days.", "desk")
    sent = shop.outcome(PHONE, "delivered")
    shop.api("DELETE", "/files/content?path=" + shop.get("/kb/entries?q=" + source["id"])["items"][0]["file"])
    story = shop.get(f"/messages/{sent['id']}/story", "auditor")
    assert [one["text"] for one in story["questions"]] == ["Do you have anklets?", HOURS]
    assert (story["recipient"], story["acknowledged"], story["fault"]) == (PHONE, ["3 days"], None)
    assert story["drafts"][-1]["original"] == chat["draft"]["text"] and story["drafts"][-1]["sources"] == [
        source
    ]
    assert "blocked" in [one["state"] for one in story["drafts"]]
    kinds = [one["kind"] for one in story["entries"]]
    assert kinds[0] == "message_received" and kinds.count("approved") == 1 and "status_received" in kinds


def test_a_message_queued_again_by_hand_is_refused_or_else_detected(idle):
    shop = idle.start()
    shop.approve(shop.says(PHONE, HOURS))
    shop.outcome(PHONE, "delivered")
    with pytest.raises(sqlite3.IntegrityError):
        shop.sql("UPDATE outbox SET state = 'queued'")
    unguard(shop.stop()).sql("UPDATE outbox SET state = 'queued'")
    shop.start().outcome(PHONE, "delivered")
    assert "does not have it as queued" in fault(shop)


@pytest.mark.parametrize("ending", ["revoked", "disabled", "password"])
def test_a_revived_credential_is_detected(idle, ending):
    shop = idle.start()
    shop.sign_in("desk")
    before = shop.sql("SELECT ends_at, id FROM credentials")
    if ending == "revoked":
        shop.api("DELETE", "/tokens/3")
    elif ending == "disabled":
        shop.run("user", "disable", "desk")
    else:
        shop.run("user", "password", "desk", "--password-stdin", stdin="another password\n")
    assert not fault(shop)
    for row in before:
        shop.sql("UPDATE credentials SET ends_at = ? WHERE id = ?", *row)
    assert "a later end" in fault(shop)


def test_a_merge_that_was_never_logged_moves_no_message(idle):
    shop = idle.start()
    shop.says(PHONE, "thanks")
    shop.says("15551", "thanks")
    shop.sql("UPDATE conversations SET scope = 'merged' WHERE id = 2")
    shop.sql("UPDATE messages SET conversation_id = 1")
    assert "no merge is recorded" in fault(shop)


def test_a_key_in_an_address_stays_out_of_the_log(idle):
    shop = idle.configure(model={"url": f"http://127.0.0.1:{idle.sandbox_port}/v1?key=SEKRET", "chat": "m"})
    exported = shop.start().run("audit", "export").stdout
    assert "model.url" in exported and "SEKRET" not in exported
