"""Kills and restarts under load. COUNTERSIGN_KILLS sets how many kills."""

import collections
import contextlib
import itertools
import json
import os
import random
import signal
import socket
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPException

from tests.support import wire
from tests.support.peers import Recorder
from tests.support.shop import request, wait_for


@contextlib.contextmanager
def repeating(*actions):
    stop = threading.Event()

    def repeat(action):
        while not stop.is_set():
            action()

    with ThreadPoolExecutor(len(actions)) as pool:
        running = [pool.submit(repeat, action) for action in actions]
        try:
            yield
        finally:
            stop.set()
        for one in running:
            one.result()


def until_answered(call):
    """As a platform redelivers, and as a person tries again."""

    def attempt():
        with contextlib.suppress(OSError, HTTPException):
            return call()

    return wait_for(attempt)


def test_sigkills_at_random_instants_lose_and_double_nothing(idle, scale):
    kills, chance = int(os.environ.get("COUNTERSIGN_KILLS", max(2, 15 * scale))), random.Random(1)
    numbers, acknowledged, waiting, approved = itertools.count(), [], collections.deque(), []

    def customer():
        number = next(numbers)
        message = wire.whatsapp_message(f"1555{number // 3}", f"note {number}")
        body = wire.whatsapp_body([wire.whatsapp_change(messages=[message])])
        assert until_answered(lambda: idle.post_whatsapp(body)).status == 200
        acknowledged.append(f"note {number}")

    def staff():
        if not waiting:
            return waiting.extend(until_answered(lambda: idle.get("/conversations?limit=20"))["items"])
        path, text = f"/conversations/{waiting.pop()['id']}", f"reply {next(numbers)}"
        chat = until_answered(lambda: idle.draft(idle.get(path), text))
        status = until_answered(lambda: idle.approve(chat, acknowledge=True)).status
        assert status in (200, 409)
        approved.extend([("+" + chat["customer"]["id"], text)] * (status == 200))

    def accept(received):
        time.sleep(0.005)
        return 200, {"messages": [{"id": f"wamid.{time.time_ns()}"}]}

    with Recorder(accept) as platform:
        idle.settings["channels"]["shop"].update(api_url=platform.url, messages_per_second=1000)
        idle.configure().start(sandbox=False).get("/status")
        with repeating(customer, customer, customer, staff):
            for _ in range(kills):
                time.sleep(chance.uniform(0, 0.3))
                idle.stop(signal.SIGKILL).start(sandbox=False)
            wait_for(lambda: approved)
        idle.settle()
        wait_for(lambda: not idle.sql("SELECT 1 FROM outbox WHERE state IN ('queued', 'sending')"))
    stored = [text for (text,) in idle.sql("SELECT text FROM messages WHERE direction = 'in'")]
    assert sorted(stored) == sorted(acknowledged)
    bodies = [json.loads(received.body) for received in platform.received if received.body]
    sent = collections.Counter((body["to"], body["text"]["body"]) for body in bodies)
    assert set(sent.values()) == {1} and set(sent) <= set(approved)
    unknown = idle.sql("SELECT text FROM messages JOIN outbox ON id = message_id WHERE state = 'unknown'")
    assert all((text,) in unknown for _, text in set(approved) - set(sent))
    idle.run("audit", "verify")
    print(f"{kills} kills, {len(acknowledged)} messages, {len(approved)} approvals, {len(unknown)} unknown")


def test_with_a_socket_from_systemd_a_restart_refuses_no_callback(idle):
    listener = idle.holders[0]
    listener.listen(1024)
    script = f'exec 3<&{listener.fileno()}; LISTEN_PID=$$ LISTEN_FDS=1 exec "$@"'
    passed = {"through": ["bash", "-c", script, "bash"], "pass_fds": [listener.fileno()], "sandbox": False}
    answered = []

    def callback():
        assert idle.post_wechat(wire.wechat_xml("oCustomer", "谢谢")).body == b"success"
        answered.append(True)

    idle.start(**passed)
    with repeating(callback, callback, callback):
        for _ in range(4):
            wait_for(lambda least=len(answered) + 20: len(answered) > least)
            idle.stop().start(**passed)
    assert idle.settle() == len(answered)


def test_sigterm_waits_for_a_connection_that_has_only_just_been_made(shop):
    with socket.create_connection(("127.0.0.1", shop.webhook_port), 60) as link:
        assert request(shop.webhook_port, "GET", "/healthz").status == 200
        shop.server.popen.terminate()
        wait_for(lambda: "stopping" in shop.server.output())
        link.sendall(b"GET /healthz HTTP/1.1\r\n\r\n")
        assert link.recv(100).startswith(b"HTTP/1.1 200")
    shop.server.popen.wait(60)


def test_sigterm_lets_a_slow_send_finish(shop):
    shop.fault(stall_ms=6000, receipt=False)
    shop.approve(shop.says("15551", "What time do you open?"))
    wait_for(shop.calls)
    assert shop.stop().start().outcome("15551")["state"] == "sent"
