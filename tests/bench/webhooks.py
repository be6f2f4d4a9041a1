"""Acknowledgements beside the peers, and the whole job after them."""

import contextlib
import signal
import socket
import sqlite3
import subprocess
import sys
import time

from tests.bench import load
from tests.support import wire
from tests.support.peers import make_certificate
from tests.support.shop import ROOT, reserve_port, wait_for

PEERS = ROOT / "tests/bench/peer"


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def acknowledgements(port, pid, stored=None, **how):
    idle, result = load.megabytes(pid, "VmRSS"), load.burst(port, **how)
    assert not stored or stored() >= result["answered"]
    figures = {"acknowledged/s": result["answered"] / result["seconds"], "p99 ms": result["p99_ms"]}
    return {**figures, "idle MB": idle, "peak MB": load.megabytes(pid, "VmHWM")}


def peer(program, *arguments, stored=None):
    with reserve_port() as holder:
        port = holder.getsockname()[1]
        command = [*program, str(port), *arguments, wire.WHATSAPP["app_secret"]]
        with subprocess.Popen(command, stdout=subprocess.DEVNULL) as server:
            try:
                wait_for(lambda: is_listening(port))
                return acknowledgements(port, server.pid, stored)
            finally:
                server.terminate()


def reference_peer():
    def stored():
        with contextlib.closing(sqlite3.connect(folder / "peer.db")) as db:
            return db.execute("SELECT count(*) FROM messages").fetchone()[0]

    with load.scratch_folder() as folder:
        return peer(["node", PEERS / "server.js"], folder / "peer.db", stored=stored)


def our_burst(shop, **how):
    before = shop.settle()

    def stored():
        return sum(shop.get("/status").values()) - before

    return acknowledgements(shop.webhook_port, shop.server.popen.pid, stored, **how)


def whole_job(shop):
    """A burst, and then until all of it has been routed and drafted."""
    before, figures, burst_ended = shop.settle(), our_burst(shop), time.monotonic()
    received = load.settle(shop) - before
    assert received >= figures["acknowledged/s"] * load.BURST_SECONDS
    seconds = load.BURST_SECONDS + time.monotonic() - burst_ended
    peak = load.megabytes(shop.server.popen.pid, "VmHWM")
    return {**figures, "routed and drafted/s": received / seconds, "peak MB": peak}


def whatsapp():
    with load.new_shop() as shop:
        return whole_job(shop.start(sandbox=False))


def burst_alone(**how):
    with load.new_shop() as shop:
        if how.get("scheme") == "https":
            make_certificate(shop.folder / "certs", "site")
            shop.configure(webhooks={"certificate": "certs/site.pem", "key": "certs/site.key"})
        figures = our_burst(shop.start(sandbox=False), **how)
        assert shop.sql("SELECT DISTINCT type FROM messages") == [("text",)]
        shop.stop(signal.SIGKILL)
        return figures


def large_batch():
    body = wire.whatsapp_body(
        [load.whatsapp_update(number, "a long question " * 175) for number in range(1000)]
    )
    with load.new_shop() as shop:
        shop.start(sandbox=False)
        acknowledged = load.milliseconds(lambda: shop.post_whatsapp(body))
        routed = load.milliseconds(shop.settle)
        assert shop.settle() == 1000
    return {"MB": len(body) / 1e6, "acknowledged ms": acknowledged, "then routed ms": routed}


def measure(report):
    cases = {
        "Reference peer": reference_peer,
        "FastAPI, storing nothing": lambda: peer([sys.executable, PEERS / "fastapi_server.py"]),
        "Countersign, WhatsApp": whatsapp,
        "Countersign, WeChat": lambda: burst_alone(make_request=load.wechat_request),
        "Countersign, WhatsApp over TLS": lambda: burst_alone(scheme="https"),
    }
    medians = report.interleave(cases)
    reference, fastapi, plain, wechat, tls = (figures["acknowledged/s"] for figures in medians.values())
    ours = medians["Countersign, WhatsApp"]
    report.target("Acknowledgements, times the reference peer's", plain / reference, at_least=10)
    report.target("Acknowledgements, times FastAPI's", plain / fastapi, at_least=1)
    report.target("WeChat, % of WhatsApp", 100 * wechat / plain, at_least=70)
    report.target("TLS, % of plain", 100 * tls / plain, at_least=70)
    report.target(
        "The whole job, times the reference peer", ours["routed and drafted/s"] / reference, at_least=4
    )
    report.target("Idle memory, MB", ours["idle MB"], at_most=40)
    report.target("Memory at full load, MB", ours["peak MB"], at_most=150)
    (batch,) = report.interleave({"One webhook of 1,000 updates": large_batch}).values()
    report.target("Its acknowledgement, ms", batch["acknowledged ms"], at_most=250)
