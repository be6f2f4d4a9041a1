"""The machine and the neighbours fail, and the server says so and recovers by itself."""

import contextlib
import errno
import os
import resource
import socket
import sqlite3
import subprocess
import threading

import pytest

from tests.support import wire
from tests.support.machine import Machine
from tests.support.peers import StandInModel
from tests.support.shop import BINARY, request, wait_for

PHONE, HOURS = "15555550100", "What time do you open?"


def webhook(text=HOURS, phone=PHONE):
    return wire.whatsapp_body([wire.whatsapp_change(messages=[wire.whatsapp_message(phone, text)])])


def still_works(shop):
    shop.approve(shop.says("15559", HOURS))
    assert shop.outcome("15559", "delivered")
    shop.run("audit", "verify")


@pytest.mark.parametrize(
    "fault", [{"write": errno.ENOSPC}, {"write": errno.EIO}, {"sync": errno.EIO}], ids=str
)
def test_a_failing_disk_is_never_acknowledged(idle, fault):
    machine = Machine(idle)
    shop = idle.start(env=machine.env)
    chat, body = shop.says("15551", HOURS), webhook()
    machine.fail(**fault)
    assert [shop.post_whatsapp(body).status, shop.post_wechat(wire.wechat_xml("o1", "hi")).status] == [
        503,
        503,
    ]
    assert shop.approve(chat).status == 503 and shop.calls() == []
    machine.fail()
    assert shop.post_whatsapp(body).status == 200 and len(shop.chat(PHONE)["messages"]) == 1
    still_works(shop)


def test_a_disk_that_fails_in_mid_send_doubles_nothing(idle):
    machine = Machine(idle)
    shop = idle.start(env=machine.env)
    shop.fault(stall_ms=500, receipt=False)
    shop.approve(shop.says(PHONE, HOURS))
    wait_for(shop.calls)
    machine.fail(write=errno.ENOSPC)
    wait_for(lambda: "cannot record a send's outcome" in shop.server.output())
    machine.fail()
    assert shop.outcome(PHONE)["state"] == "sent" and len(shop.calls()) == 1


def test_a_locked_database(shop):
    with contextlib.closing(sqlite3.connect(shop.folder / "data/countersign.db", timeout=30)) as other:
        other.execute("BEGIN IMMEDIATE")
        assert shop.post_whatsapp(webhook()).status == 503 and shop.get("/status")["received"] == 0
    still_works(shop)


def test_exhausted_file_descriptors(shop, scale):
    if scale < 1:
        pytest.skip("UBSan needs descriptors of its own, and without them calls every object invalid")
    shop.says(PHONE, HOURS)
    pid = shop.server.popen.pid
    _, most = resource.prlimit(pid, resource.RLIMIT_NOFILE)
    resource.prlimit(pid, resource.RLIMIT_NOFILE, (len(os.listdir(f"/proc/{pid}/fd")) + 5, most))
    with contextlib.ExitStack() as held:
        for _ in range(30):
            held.enter_context(socket.create_connection(("127.0.0.1", shop.webhook_port)))
        assert shop.post_whatsapp(webhook()).status == 200 and "cannot accept" in shop.server.output()
    resource.prlimit(pid, resource.RLIMIT_NOFILE, (most, most))
    assert len(shop.chat(PHONE)["messages"]) == 2
    still_works(shop)


def test_a_message_that_fails_is_set_aside_and_blocks_no_other(shop):
    shop.sql(
        "CREATE TRIGGER bad BEFORE INSERT ON messages WHEN NEW.text = 'poison' "
        "BEGIN SELECT RAISE(ABORT, ''); END"
    )
    for text in ("before", "poison", "after"):
        assert shop.post_whatsapp(webhook(text)).status == 200
    assert [message["text"] for message in shop.chat(PHONE)["messages"]] == ["before", "after"]
    aside = shop.chat("platform")
    assert "poison" in aside["messages"][0]["detail"] and aside["escalation"]["team"] == "front_desk"


def start_after_two_crashes(idle, *texts):
    for text in texts:
        idle.sql("INSERT INTO webhooks VALUES (NULL, 'shop', unixepoch() * 1000, ?)", webhook(text).decode())
    env, serve = Machine(idle).env, [BINARY, "-C", idle.folder, "serve"]
    for _ in range(2):
        assert subprocess.run(serve, env={**os.environ, **env}, capture_output=True, timeout=120).returncode
    return idle.start(env=env)


@pytest.mark.parametrize("poison", ["crash by aborting", "crash by overflowing"])
def test_a_message_that_crashes_the_server_twice_is_set_aside(idle, poison):
    shop = start_after_two_crashes(idle, "before", poison, "after")
    assert [message["text"] for message in shop.chat(PHONE)["messages"]] == ["before", "after"]
    aside = shop.chat("platform")
    assert poison in aside["messages"][0]["detail"] and aside["escalation"]["team"] == "front_desk"
    still_works(shop)


@pytest.mark.parametrize(
    "text", ["Do you make anklets with bells?", "Crash by aborting!"], ids=["drafting", "indexing"]
)
def test_later_work_that_crashes_the_server_twice_is_skipped(idle, text):
    with StandInModel(
        lambda prompt: "crash by aborting" if "anklets with bells" in prompt else "ESCALATE"
    ) as model:
        shop = start_after_two_crashes(idle.configure(model={"url": model.url, "chat": "stand-in"}), text)
        assert shop.chat(PHONE)["escalation"]["team"] == "front_desk"
        still_works(shop)
        assert [item["customer"]["id"] for item in shop.conversations("q=open")] == ["15559"]


def damage(shop, table):
    ((page,),) = shop.sql("SELECT rootpage FROM sqlite_schema WHERE name = ?", table)
    shop.sql("PRAGMA wal_checkpoint(TRUNCATE)")
    with open(shop.folder / "data/countersign.db", "r+b") as file:
        file.seek((page - 1) * 4096)
        file.write(b"\xff" * 4096)


def database_bytes(shop):
    return b"".join(
        path.read_bytes()
        for path in sorted((shop.folder / "data").glob("countersign.db*"))
        if path.name.endswith((".db", "-wal"))
    )


def test_a_damaged_database_stops_a_start_and_every_command(idle):
    damage(idle, "notes")
    before = database_bytes(idle)
    for command in (["serve"], ["token", "create", "admin"], ["audit", "checkpoint"]):
        assert "damaged" in idle.run(*command, check=False).stderr
    assert "FAILED  database" in idle.run("doctor", check=False).stdout and database_bytes(idle) == before


def test_damage_met_while_running_stops_all_writing(idle):
    shop = idle.start()
    path = f"/conversations/{shop.says(PHONE, HOURS)['id']}"
    damage(shop, "notes_by_conversation")
    shop.sql("UPDATE instance SET received = received + 1")
    assert shop.api("GET", path).status == 503
    # This passes through the writer, so a transaction from before the discovery has ended by then.
    assert shop.post_whatsapp(webhook()).status == 503
    before = database_bytes(shop)
    assert [shop.post_whatsapp(webhook()).status, request(shop.webhook_port, "GET", "/healthz").status] == [
        503,
        503,
    ]
    assert database_bytes(shop.stop()) == before and "Restore a backup" in shop.server_log()


def stall(link, stop):
    stop.wait()


def drip(link, stop):
    link.sendall(b"HTTP/1.1 200 OK\r\nContent-Length: 100000\r\n\r\n")
    while not stop.wait(0.05):
        link.sendall(b" ")


def hang_up(link, stop):
    link.sendall(b"HTTP/1.1 200 OK\r\nContent-Length: 100\r\n\r\n{")


def garbage(link, stop):
    link.sendall(b"\x00\xff nonsense\r\n\r\n")


def endless(link, stop):
    link.sendall(b"HTTP/1.1 200 OK\r\n\r\n")
    while not stop.is_set():
        link.sendall(b"[" * 65536)


@contextlib.contextmanager
def misbehaving(manner):
    """Gives its URL, and the first lines of the requests that it has had."""
    stop, asked = threading.Event(), []

    def answer(link):
        with link, contextlib.suppress(OSError):
            asked.append(link.recv(65536).split(b" HTTP")[0].decode())
            manner(link, stop)

    def accept(listener):
        with contextlib.suppress(OSError):
            while True:
                threading.Thread(target=answer, args=listener.accept()[:1], daemon=True).start()

    with socket.create_server(("127.0.0.1", 0)) as listener:
        threading.Thread(target=accept, args=(listener,), daemon=True).start()
        yield f"http://127.0.0.1:{listener.getsockname()[1]}", asked
        stop.set()


@pytest.mark.parametrize("manner", [stall, drip, hang_up, garbage, endless])
def test_a_platform_a_model_and_an_alert_target_that_misbehave(idle, manner):
    with misbehaving(manner) as (url, asked):
        idle.settings["channels"]["shop"]["api_url"] = url
        notifiers = {"staff": {"type": "slack", "url": url + "/alert"}}
        model = {"url": url, "chat": "m", "timeout": "1s"}
        shop = idle.configure(outbound={"timeout": "1s"}, model=model, notifiers=notifiers).start()
        chat = shop.says(PHONE, "Do you have okapi saddles?")
        assert chat["escalation"]["team"] == "front_desk"
        shop.reply(chat, "We do not.")
        assert shop.outcome(PHONE)["state"] == "unknown"
        wait_for(lambda: not shop.get("/notifiers")["items"][0]["healthy"])
        shop.approve(shop.says("oCustomer", HOURS))
        assert shop.outcome("oCustomer")["state"] == "sent" and shop.get("/notifiers")["items"][0]["waiting"]
        assert len([line for line in asked if line.endswith("/messages")]) == 1


def test_a_thousand_dripping_connections_starve_no_webhook(idle, scale):
    shop = idle.configure(webhooks={"max_connections": int(300 * scale)}).start()
    with contextlib.ExitStack() as held:
        for number in range(int(1000 * scale)):
            link = held.enter_context(socket.create_connection(("127.0.0.1", shop.webhook_port)))
            link.sendall(
                b"POST /webhooks/shop HTTP/1.1\r\nContent-Length: 4000000\r\n\r\nab"[: 10 + number % 60]
            )
            if number % 50 == 0:
                assert shop.post_whatsapp(webhook()).status == 200
    still_works(shop)
