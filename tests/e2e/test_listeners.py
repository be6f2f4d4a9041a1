import signal
import socket
import ssl
import warnings

import pytest

from tests.support import wire
from tests.support.peers import make_certificate
from tests.support.shop import request, wait_for


def exchange(port, data):
    with socket.create_connection(("127.0.0.1", port), 60) as link:
        link.sendall(data)
        return link.makefile("rb").read()


def test_each_listener_serves_only_its_own_side(shop):
    token = {"Authorization": "Bearer " + shop.tokens["admin"]}
    assert [request(port, "GET", "/healthz").status for port in (shop.webhook_port, shop.admin_port)] == [
        200,
        200,
    ]
    for path in ("/", "/api/v1/status", "/webhooks/../api/v1/status", "/webhooks/none", "/sandbox/calls"):
        assert request(shop.webhook_port, "GET", path, headers=token).status == 404
    for path in ("/webhooks/shop", "/sandbox/calls"):
        assert request(shop.admin_port, "POST", path, b"", token).status == 404
    assert shop.api("PUT", "/status").headers["Allow"] == "GET"


def test_limits_and_bad_requests(shop):
    assert shop.post_whatsapp(b" " * (3 << 20)).status == 200
    assert shop.post_whatsapp(b" " * (5 << 20)).status == 413
    assert shop.api("POST", "/session", b" " * (2 << 20)).status == 413
    chunk = b"100000\r\n" + b" " * (1 << 20) + b"\r\n"
    cases = {
        b"POST /webhooks/shop HTTP/1.1\r\nTransfer-Encoding: chunked\r\n\r\n" + chunk * 5: b"413",
        b"GET /healthz HTTP/1.1\r\nX: " + b"a" * 20_000 + b"\r\n\r\n": b"431",
        b"GET /%zz HTTP/1.0\r\n\r\n": b"400",
        b"\x16\x03\x01 nonsense\r\n\r\n": b"400",
    }
    assert [exchange(shop.webhook_port, data)[9:12] for data in cases] == list(cases.values())


def test_chunked_pipelined_and_expecting_requests(shop):
    body = wire.whatsapp_body(
        [wire.whatsapp_change(messages=[wire.whatsapp_message("15555550100", "hello")])]
    )
    head = "POST /webhooks/shop HTTP/1.1\r\nExpect: 100-continue\r\nTransfer-Encoding: chunked\r\n"
    head += "".join(f"{name}: {value}\r\n" for name, value in wire.whatsapp_headers(body).items())
    chunks = b"".join(b"%x\r\n%s\r\n" % (len(part), part) for part in (body[:9], body[9:], b""))
    answers = exchange(shop.webhook_port, head.encode() + b"\r\n" + chunks + b"GET /healthz HTTP/1.0\r\n\r\n")
    assert answers.startswith(b"HTTP/1.1 100") and answers.count(b"HTTP/1.1 200") == 2
    assert shop.settle() == 1


def test_stalled_connections_are_closed_and_starve_nobody(idle):
    shop = idle.configure(webhooks={"read_timeout": "1s", "max_connections": 5}).start()
    stalled = [socket.create_connection(("127.0.0.1", shop.webhook_port), 60) for _ in range(4)]
    stalled[0].sendall(b"POST /webhooks/shop HTTP/1.1\r\nContent-Length: 10\r\n\r\nabc")
    stalled += [socket.create_connection(("127.0.0.1", shop.webhook_port), 60) for _ in range(6)]
    assert request(shop.webhook_port, "GET", "/healthz").status == 200
    assert exchange(shop.webhook_port, b"GET /healthz HT") == b""
    for link in stalled[1:]:
        assert link.recv(1) == b""


def test_tls_on_both_listeners_reloads_on_sighup(idle):
    files = {"certificate": "certs/site.pem", "key": "certs/site.key"}
    certificate, key = make_certificate(idle.folder / "certs", "site")
    old = ssl.create_default_context(cafile=certificate)
    shop = idle.configure(webhooks=files, admin=files).start()
    ports = (shop.webhook_port, shop.admin_port)

    def reload(expected):
        shop.server.popen.send_signal(signal.SIGHUP)
        wait_for(lambda: shop.server.output().count(expected) == 2)

    key.write_text("not a key")
    reload("keeping the old certificate")
    assert [request(port, "GET", "/healthz", tls=old).status for port in ports] == [200, 200]

    make_certificate(idle.folder / "certs", "site")
    reload("certificate reloaded")
    new = ssl.create_default_context(cafile=certificate)
    assert [request(port, "GET", "/healthz", tls=new).status for port in ports] == [200, 200]

    with warnings.catch_warnings(), pytest.raises(ssl.SSLError, match="PROTOCOL_VERSION"):
        warnings.simplefilter("ignore")
        new.set_ciphers("ALL:@SECLEVEL=0")
        new.minimum_version = new.maximum_version = ssl.TLSVersion.TLSv1_1
        request(shop.webhook_port, "GET", "/healthz", tls=new)


def test_a_public_admin_address_needs_tls_or_a_proxy(idle):
    # An address kept for documentation: the check comes first, and nothing can listen there.
    refused = idle.configure(admin={"listen": "192.0.2.1:8081"}).run("serve", check=False)
    assert refused.returncode == 1 and "behind_tls_proxy" in refused.stderr
    assert (
        "cannot listen" in idle.configure(admin={"behind_tls_proxy": True}).run("serve", check=False).stderr
    )


def test_metrics_need_a_token_and_follow_the_work(shop):
    shop.fault(error=131026)
    shop.approve(shop.says("15551", "What time do you open?"))
    shop.outcome("15551", "failed")
    shop.says("15552", "What time do you open?")
    assert [request(port, "GET", "/metrics").status for port in (shop.admin_port, shop.webhook_port)] == [
        401,
        404,
    ]
    text = request(
        shop.admin_port, "GET", "/metrics", headers={"Authorization": "Bearer " + shop.tokens["auditor"]}
    )
    figures = dict(
        line.rsplit(" ", 1) for line in text.body.decode().splitlines() if not line.startswith("#")
    )
    expected = {
        "messages_received_total": 2,
        'http_requests_total{listener="webhooks",status="2xx"}': 2,
        'sends_total{channel="shop",outcome="failed"}': 1,
        'conversations{queue="attention"}': 1,
        "routing_seconds_count": 2,
        "model_failures_total": 0,
    }
    assert {name: float(figures["countersign_" + name]) for name in expected} == expected
    assert float(figures["countersign_oldest_draft_seconds"]) > 0
