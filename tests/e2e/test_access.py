"""Who may call what, and how people prove who they are."""

import base64
import hmac
import re
import struct
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor

from tests.support import contract
from tests.support.events import EventStream
from tests.support.shop import PASSWORD, Process, countersign, request, wait_for

ROLES = ["auditor", "desk", "sales", "admin"]
# Written apart from the server's table. Any other GET is for every role; anything else is for staff.
WHO_MAY = {
    "anyone": """GET /openapi.json, GET /setup, POST /setup, POST /session, GET /oidc/start,
        GET /oidc/callback""",
    "auditor desk sales admin": """DELETE /session, POST /account/password, POST /account/totp,
        PUT /account/totp, POST /tokens, DELETE /tokens/{id}, POST /jobs/summaries, POST /jobs/wording,
        POST /jobs/wording/upload, DELETE /jobs/{id}""",
    "desk sales admin": "GET /kb/answers, GET /channels/{name}/templates",
    "sales admin": "PUT /rates/{name}, DELETE /rates/{name}",
    "auditor admin": """GET /audit, GET /audit/state, POST /audit/verify, GET /audit/export,
        GET /messages/{id}/story""",
    "admin": """PUT /policy, POST /people, PATCH /people/{name}, POST /conversations/{id}/erase,
        GET /conversations/{id}/export, PUT /conversations/{id}/hold, DELETE /conversations/{id}/hold,
        POST /kb/confirm, DELETE /kb/proposals/{id}, POST /kb/proposals/{id}/accept, PUT /files/content,
        DELETE /files/content, POST /files/upload, POST /channels/{name}/check, POST /channels/{name}/resume,
        GET /notifiers, DELETE /messages/{id}/wrong-promise, POST /kb/faq""",
}


def operations(shop):
    paths = contract.load(shop.admin_port)["paths"]
    return {(method.upper(), path): one for path, methods in paths.items() for method, one in methods.items()}


def status_of(shop, method, path, headers):
    if path == "/events":
        with EventStream(shop, headers) as stream:
            return stream.status
    return shop.api(method, re.sub(r"{\w+}", "999", path), None if method == "GET" else {}, headers).status


def test_the_document_and_the_route_table_hold_the_same_routes(shop):
    described = operations(shop)
    assert [route for route, one in described.items() if not ("summary" in one and "x-access" in one)] == []
    assert all((one.get("security") == []) == (one["x-access"] == "anyone") for one in described.values())
    assert [shop.api(method, "/nothing").status for method in ("GET", "POST")] == [404, 404]


def test_every_route_with_every_role(shop):
    listed = {
        tuple(route.split()): who.split() for who, routes in WHO_MAY.items() for route in routes.split(",")
    }
    assert set(listed) <= set(operations(shop))
    sessions = {name: shop.sign_in(name).session for name in ROLES}
    read_only = {
        "Authorization": "Bearer " + shop.run("token", "create", "admin", "--read-only").stdout.strip()
    }
    for method, path in sorted(operations(shop), key=lambda route: route == ("DELETE", "/session")):
        allowed = listed.get((method, path), ROLES if method == "GET" else ROLES[1:])
        if allowed == ["anyone"]:
            assert status_of(shop, method, path, {}) in (200, 400, 404), path
            continue
        assert status_of(shop, method, path, {}) == 401, path
        may_read_only = method == "GET" or (method, path) in [
            ("DELETE", "/session"),
            ("POST", "/audit/verify"),
        ]
        if not path.startswith("/account"):
            assert (status_of(shop, method, path, read_only) != 403) == may_read_only, path
        for name, session in sessions.items():
            status = status_of(shop, method, path, session)
            assert (status != 403) == (name in allowed) and status != 401 and status < 500, (
                method,
                path,
                name,
            )


def test_disabling_ends_sign_ins_tokens_and_streams(shop):
    for name, disable in (
        ("desk", lambda: shop.api("PATCH", "/people/desk", {"disabled": True})),
        ("sales", lambda: shop.run("user", "disable", "sales")),
    ):
        session = shop.sign_in(name).session
        with EventStream(shop, session) as stream:
            stream.next()
            disable()
            assert list(stream)[-1][0] == "ended"
        assert [shop.api("GET", "/status", by=by).status for by in (session, name)] == [401, 401]
        assert shop.sign_in(name).status == 401
        shop.run("user", "enable", name)
        assert shop.api("GET", "/status", by=name).status == 401 and shop.sign_in(name).status == 201
    assert shop.api("PATCH", "/people/admin", {"role": "auditor"}).status == 409


def test_tokens_expire_and_can_be_revoked(shop):
    session = shop.sign_in("desk").session
    assert shop.api("POST", "/tokens", {"days": 0}, session).status == 422
    shop.tokens["new"] = shop.api("POST", "/tokens", {"label": "till", "days": 1}, session).json["token"]
    new, old = shop.get("/tokens", "new")["items"]
    assert new["label"] == "till" and len(shop.get("/tokens")["items"]) == 5
    assert [shop.api("DELETE", f"/tokens/{old['id']}", by=by).status for by in ("sales", "new")] == [404, 200]
    with shop.aged("credentials", "ends_at", 24):
        assert [shop.api("GET", "/status", by=by).status for by in ("new", "desk", "sales")] == [
            401,
            401,
            200,
        ]


def test_a_sign_in_ends_when_idle_and_when_old(shop):
    session = shop.sign_in("desk").session
    for headers, status in ((session, 200), ({**session, "X-Background": "1"}, 401)):
        shop.sql("UPDATE credentials SET used_at = used_at - 90 * 60000")
        assert shop.api("GET", "/queues", by=headers).status == 200
        shop.sql("UPDATE credentials SET used_at = used_at - 90 * 60000")
        assert shop.api("GET", "/queues", by=session).status == status
    session = shop.sign_in("desk").session
    with shop.aged("credentials", "ends_at", 12):
        assert shop.api("GET", "/queues", by=session).status == 401


def test_passwords_are_changed_and_reset(shop):
    mine, other = shop.sign_in("desk").session, shop.sign_in("desk").session
    change = {"current": "not my password", "password": "a new password"}
    assert shop.api("POST", "/account/password", change, mine).status == 403
    assert shop.api("POST", "/account/password", {**change, "current": PASSWORD}, mine).status == 200
    assert [shop.api("GET", "/status", by=by).status for by in (mine, other)] == [200, 401]
    assert [shop.sign_in("desk", password=one).status for one in (PASSWORD, "a new password")] == [401, 201]
    assert shop.api("GET", "/status", by="desk").status == 200
    shop.run("user", "password", "desk", "--password-stdin", stdin=PASSWORD + "\r\n")
    assert shop.api("GET", "/status", by="desk").status == 401
    assert shop.api("GET", "/status", by=mine).status == 401 and shop.sign_in("desk").status == 201


def test_a_link_signs_in_once_and_is_no_token(shop):
    secret = shop.run("user", "link", "desk").stdout.strip().split("/#/link/")[1]
    assert shop.api("GET", "/status", by={"Authorization": "Bearer " + secret}).status == 401
    assert [shop.sign_in("", link=secret).status for _ in range(2)] == [201, 401]


def test_the_first_run_gives_a_link_to_create_the_admin(idle, tmp_path):
    countersign("init", tmp_path / "new")
    (tmp_path / "new/config/settings.yaml").write_text((idle.folder / "config/settings.yaml").read_text())
    idle.server = Process(tmp_path / "new.log", "-C", tmp_path / "new", "serve", stdout=subprocess.PIPE)
    with idle.server.popen.stdout as printed:
        secret = printed.readline().decode().strip().split("/#/setup/")[1]
    asked = {"name": "owner", "password": PASSWORD}
    assert idle.get("/setup", {})["needed"] and secret not in idle.server.output()
    statuses = [
        idle.api("POST", "/setup", {**asked, "secret": one}, {}).status for one in ("", secret, secret)
    ]
    assert statuses == [403, 201, 409] and idle.sign_in("owner").json["user"]["role"] == "admin"


def totp(secret, steps_ahead=0):
    mac = hmac.digest(
        base64.b32decode(secret), struct.pack(">Q", int(time.time()) // 30 + steps_ahead), "sha1"
    )
    return f"{int.from_bytes(mac[mac[-1] & 15:][:4], 'big') % 2**31 % 10**6:06}"


def test_totp_can_be_required_and_no_code_works_twice(shop):
    shop.api("PUT", "/policy", {"require_totp": True})
    earlier, signed_in = shop.sign_in("desk").session, shop.sign_in("desk")
    session = signed_in.session
    assert signed_in.json["needs_totp"] and shop.api("GET", "/queues", by=session).json["needs"] == "totp"
    secret = shop.api("POST", "/account/totp", {"password": PASSWORD}, session).json["secret"]
    assert shop.api("PUT", "/account/totp", {"code": totp(secret, 5)}, session).status == 422
    used = totp(secret)
    recovery = shop.api("PUT", "/account/totp", {"code": used}, session).json["recovery_codes"]
    assert [shop.api("GET", "/queues", by=by).status for by in (session, earlier)] == [200, 401]
    assert shop.sign_in("desk").json["needs"] == "code" and len(set(recovery)) == 10
    ahead = totp(secret, 1)
    codes = [used, ahead[:3] + " " + ahead[3:], ahead, recovery[0].upper(), recovery[0]]
    assert [shop.sign_in("desk", code=code).status for code in codes] == [401, 201, 401, 201, 401]
    assert recovery[1].replace("-", "").encode() not in shop.stored_bytes()
    wait_for(lambda: shop.sign_in("desk", code="000000").status == 429)
    shop.run("user", "password", "desk", "--password-stdin", "--reset-totp", stdin=PASSWORD)
    assert shop.stop().start().sign_in("desk").json["needs_totp"]


def test_the_console_is_served_under_a_strict_policy(shop):
    page = request(shop.admin_port, "GET", "/")
    policy = page.headers["Content-Security-Policy"]
    assert "frame-ancestors 'none'" in policy and "unsafe" not in policy and b"app.js" in page.body
    script = request(shop.admin_port, "GET", "/app.js", headers={"Accept-Encoding": "gzip, br"})
    assert script.body.startswith(b"\x1f\x8b") and script.headers["Content-Encoding"] == "gzip"
    assert (
        request(shop.admin_port, "GET", "/app.js", headers={"If-None-Match": script.headers["ETag"]}).status
        == 304
    )
    assert request(shop.admin_port, "GET", "/phone.html").status == 404


def test_a_request_in_flight_cannot_outlive_its_callers_disabling(shop):
    for _ in range(5):
        session = shop.sign_in("desk").session
        with ThreadPoolExecutor(8) as pool:
            made = [pool.submit(shop.api, "POST", "/tokens", {}, session) for _ in range(30)]
            made[8].result()
            shop.api("PATCH", "/people/desk", {"disabled": True})
        assert "desk" not in [token["user"] for token in shop.get("/tokens")["items"]]
        shop.api("PATCH", "/people/desk", {"disabled": False})


def test_a_token_cannot_make_itself_a_password(shop):
    added = {"name": "second", "role": "admin", "password": PASSWORD}
    calls = [("POST", "/people", added), ("PATCH", "/people/admin", {"password": PASSWORD})]
    calls.append(("PATCH", "/people/admin", {"reset_totp": True}))
    assert [shop.api(*call).status for call in calls] == [403] * 3
    session = shop.sign_in("admin").session
    assert [shop.api(*call, session).status for call in calls] == [201, 200, 200]
