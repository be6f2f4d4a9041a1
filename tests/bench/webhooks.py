"""Acknowledgements beside the reference peer, and the whole job after them."""

import contextlib
import sqlite3
import subprocess
import time

from tests.bench import load
from tests.support import wire
from tests.support.shop import ROOT, reserve_port

PREPARED_REQUESTS = 500_000


def peer(requests):
    with load.scratch_folder() as folder, reserve_port() as holder:
        port = holder.getsockname()[1]
        command = [
            "node",
            ROOT / "tests/bench/peer/server.js",
            str(port),
            folder / "peer.db",
            wire.WHATSAPP["app_secret"],
        ]
        with subprocess.Popen(command, stdout=subprocess.PIPE) as server:
            try:
                assert server.stdout.readline() == b"ready\n"
                idle = load.megabytes(server.pid, "VmRSS")
                result = load.burst(port, requests)
                peak = load.megabytes(server.pid, "VmHWM")
            finally:
                server.terminate()
        with contextlib.closing(sqlite3.connect(folder / "peer.db")) as db:
            assert db.execute("SELECT count(*) FROM messages").fetchone()[0] >= result["answered"]
    return {
        "acknowledged/s": result["answered"] / result["seconds"],
        "p99 ms": result["p99_ms"],
        "idle MB": idle,
        "peak MB": peak,
    }


def countersign(requests):
    with load.new_shop() as shop:
        pid = shop.start(sandbox=False).server.popen.pid
        idle = load.megabytes(pid, "VmRSS")
        result = load.burst(shop.webhook_port, requests)
        burst_ended = time.monotonic()
        received = shop.settle(600)
        seconds = result["seconds"] + time.monotonic() - burst_ended
        assert received >= result["answered"]
        return {
            "acknowledged/s": result["answered"] / result["seconds"],
            "p99 ms": result["p99_ms"],
            "routed and drafted/s": received / seconds,
            "idle MB": idle,
            "peak MB": load.megabytes(pid, "VmHWM"),
        }


def measure(report):
    with load.scratch_folder() as folder:
        whatsapp = load.write_requests(folder / "whatsapp", load.whatsapp_request, PREPARED_REQUESTS)
        wechat = load.write_requests(folder / "wechat", load.wechat_request, PREPARED_REQUESTS)
        medians = report.interleave(
            {
                "Reference peer, WhatsApp": lambda: peer(whatsapp),
                "Countersign, WhatsApp": lambda: countersign(whatsapp),
                "Countersign, WeChat": lambda: countersign(wechat),
            }
        )
    ours, theirs = medians["Countersign, WhatsApp"], medians["Reference peer, WhatsApp"]
    report.target(
        "Acknowledgements, times the peer's", ours["acknowledged/s"] / theirs["acknowledged/s"], at_least=4
    )
    report.target("Idle memory, MB", ours["idle MB"], at_most=40)
