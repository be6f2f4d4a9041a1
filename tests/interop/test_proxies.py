"""The recipes for a proxy, as they are shipped, under Debian's nginx and Caddy."""

import contextlib
import http.client
import re
import socket
import ssl
import subprocess

import pytest

from tests.support import wire
from tests.support.peers import make_certificate
from tests.support.shop import ROOT, request, reserve_port, wait_for

DEPLOY, UNPACKED = ROOT / "config/deploy", ROOT / "build/unpacked"


def nginx(folder, recipe, ports, certificate, key):
    for port in ports:
        recipe = recipe.replace("listen 443", f"listen 127.0.0.1:{port}", 1)
    recipe = re.sub(
        r"/etc/\S+privkey.pem", str(key), re.sub(r"/etc/\S+fullchain.pem", str(certificate), recipe)
    )
    recipe = recipe.replace("/var/log/nginx", str(folder))
    kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    paths = "".join(f"{kind}_temp_path {folder}/{kind};\n" for kind in kinds)
    main = f"daemon off; master_process off; pid {folder}/pid; events {{}}\n"
    (folder / "nginx.conf").write_text(f"{main}http {{\n{paths}access_log off;\n{recipe}}}")
    return [UNPACKED / "usr/sbin/nginx", "-e", "stderr", "-c", folder / "nginx.conf"]


def caddy(folder, recipe, ports, certificate, key):
    for name, port in zip(("shop", "staff"), ports):
        site = f"localhost:{port} {{\nbind 127.0.0.1\ntls {certificate} {key}"
        recipe = recipe.replace(name + ".example.com {", site)
    (folder / "Caddyfile").write_text("{\nadmin off\nauto_https off\nocsp_stapling off\n}\n" + recipe)
    return [UNPACKED / "usr/bin/caddy", "run", "--adapter", "caddyfile", "--config", folder / "Caddyfile"]


@pytest.mark.parametrize("proxy, file", [(nginx, "nginx.conf"), (caddy, "Caddyfile")])
def test_behind_a_proxy(idle, tmp_path, proxy, file):
    shop = idle.configure(admin={"behind_tls_proxy": True}).start()
    recipe = (
        (DEPLOY / file)
        .read_text()
        .replace(":8080", f":{shop.webhook_port}")
        .replace(":8081", f":{shop.admin_port}")
    )
    certificate, key = make_certificate(tmp_path, "site")
    tls = ssl.create_default_context(cafile=certificate)
    with contextlib.ExitStack() as running:
        ports = public, staff = [running.enter_context(reserve_port()).getsockname()[1] for _ in range(2)]
        home = dict.fromkeys(["HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME"], str(tmp_path))
        command = proxy(tmp_path, recipe, ports, certificate, key)
        running.callback(running.enter_context(subprocess.Popen(command, env=home)).kill)
        for port in ports:
            wait_for(lambda: running.enter_context(socket.socket()).connect_ex(("127.0.0.1", port)) == 0)

        def connect(source):
            link = http.client.HTTPSConnection(
                "localhost", staff, timeout=60, source_address=(source, 0), context=tls
            )
            return running.enter_context(contextlib.closing(link))

        (link := connect("127.0.0.1")).request(
            "GET", "/api/v1/events", headers={"Authorization": "Bearer " + shop.tokens["desk"]}
        )
        events = link.getresponse()
        body = wire.whatsapp_body([wire.whatsapp_change(messages=[wire.whatsapp_message("15551", "hello")])])
        body += b" " * (3 << 20)
        assert request(public, "POST", "/webhooks/shop", body, wire.whatsapp_headers(body), tls).status == 200
        wait_for(lambda: b'"arrivals":true' in events.readline())

        def guess(source, number):
            headers = {"Content-Type": "application/json", "X-Forwarded-For": f"10.0.0.{number}"}
            (link := connect(source)).request("POST", "/api/v1/session", '{"link": "wrong"}', headers)
            return link.getresponse().status

        assert 429 in (guess("127.0.0.2", number) for number in range(210)) and guess("127.0.0.3", 0) == 401
    assert "Secure" in shop.sign_in("desk").headers["Set-Cookie"]
