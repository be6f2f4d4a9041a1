"""Signing in through the oidc-provider package, and through a stand-in that lies."""

import base64
import http.cookiejar
import json
import re
import subprocess
import time
import urllib.request
from urllib.parse import parse_qs, urlencode, urlparse

import pytest
from cryptography.hazmat.primitives import hashes
from cryptography.hazmat.primitives.asymmetric import padding, rsa

from tests.support.peers import Recorder
from tests.support.shop import ROOT, reserve_port

GROUPS = {"admin_groups": "owners", "sales_groups": "sellers, 销售", "auditor_groups": "auditors"}


@pytest.fixture
def sign_in(idle, tmp_path):
    """Goes through the provider's pages as that account. Gives where it ends, and the cookie's headers."""

    def as_account(sub, **claims):
        accounts.write_text(json.dumps({sub: claims}))
        jar = http.cookiejar.CookieJar()
        browser = urllib.request.build_opener(
            urllib.request.ProxyHandler({}), urllib.request.HTTPCookieProcessor(jar)
        )
        page = browser.open(api + "/oidc/start?next=/conversations/7")
        for fields in ({"prompt": "login", "login": sub, "password": "any"}, {"prompt": "consent"}):
            page = browser.open(
                re.search(r'action="([^"]+)"', page.read().decode())[1], urlencode(fields).encode()
            )
        return page.url.split("#")[1], {"Cookie": "; ".join(f"{one.name}={one.value}" for one in jar)}

    api, accounts = f"http://127.0.0.1:{idle.admin_port}/api/v1", tmp_path / "accounts.json"
    with reserve_port() as holder:
        port = holder.getsockname()[1]
        command = ["node", ROOT / "tests/oidc/provider.js", str(port), api + "/oidc/callback", accounts]
        with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as provider:
            try:
                assert b"listening\n" in provider.stdout
                client = {"client_id": "countersign", "client_secret": "s3cret+/="}
                idle.configure(oidc={"issuer": f"http://127.0.0.1:{port}", **client, **GROUPS}).start()
                yield as_account
            finally:
                provider.terminate()
    idle.run("audit", "verify")


def test_groups_become_roles_at_each_sign_in(idle, sign_in):
    place, session = sign_in("u1", preferred_username="meera", groups=["销售", "other"])
    person = idle.get("/session", session)["user"]
    assert (place, person["name"], person["role"], person["teams"]) == (
        "/conversations/7",
        "meera",
        "operator",
        ["sales"],
    )
    assert idle.sign_in("meera", password="").status == 401
    sign_in("u1", preferred_username="renamed", groups=["auditors"])
    assert idle.get("/session", session)["user"] == {**person, "role": "auditor", "teams": []}
    assert sign_in("u1", groups=["other"])[0] == "/sign-in?failed=no_role"
    assert idle.api("GET", "/session", by=session).status == 401


def test_the_provider_cannot_take_a_local_name_or_enable_a_person(idle, sign_in):
    assert sign_in("u2", preferred_username="Admin", groups=["owners"])[0] == "/sign-in?failed=name_taken"
    sign_in("u3", groups=["owners"])
    idle.api("PATCH", "/people/u3", {"disabled": True})
    assert sign_in("u3", groups=["owners"])[0] == "/sign-in?failed=disabled"


def encoded(value):
    raw = value if isinstance(value, bytes) else json.dumps(value).encode()
    return base64.urlsafe_b64encode(raw).rstrip(b"=").decode()


def test_only_a_signed_token_for_this_attempt_is_believed(idle):
    def answer(received):
        if received.path == "/keys":
            modulus = key.public_key().public_numbers().n.to_bytes(256, "big")
            sound = {"kty": "RSA", "n": encoded(modulus), "e": "AQAB"}
            return 200, {"keys": [{**sound, "n": "9===", "d": "9==="}, {"kty": "oct", "k": "9==="}, sound]}
        endpoints = {
            "authorization_endpoint": "/auth",
            "token_endpoint": "/token",
            "jwks_uri": "/keys",
            "issuer": "",
        }
        return 200, {"id_token": liar.token, **{name: liar.url + path for name, path in endpoints.items()}}

    def attempt(alg="RS256", signer=None, state=None, token=None, **changes):
        started = idle.api("GET", "/oidc/start?next=//elsewhere.example", by={})
        asked = {
            name: value for name, (value,) in parse_qs(urlparse(started.headers["Location"]).query).items()
        }
        claims = {"iss": liar.url, "aud": "us", "sub": "u", "exp": time.time() + 60, "nonce": asked["nonce"]}
        body = encoded({"alg": alg}) + "." + encoded({**claims, "groups": "owners", **changes})
        signature = (signer or key).sign(body.encode(), padding.PKCS1v15(), hashes.SHA256())
        liar.token = token or body + "." + encoded(signature * (alg != "none"))
        cookie = {"Cookie": started.headers["Set-Cookie"].split(";")[0]}
        return idle.api("GET", f"/oidc/callback?code=c&state={state or asked['state']}", by=cookie).headers[
            "Location"
        ]

    key, other = (rsa.generate_private_key(65537, 2048) for _ in range(2))
    with Recorder(answer) as liar:
        liar.token = ""
        idle.configure(oidc={"issuer": liar.url, "client_id": "us", **GROUPS}).start()
        lies = [{"alg": "none"}, {"alg": "HS256"}, {"signer": other}, {"iss": "https://other.example"}]
        lies += [
            {"aud": "them"},
            {"aud": ["us", "them"]},
            {"nonce": "old"},
            {"exp": time.time() - 600},
            {"sub": ""},
            {"token": "9===.e30.AAAA"},
            {"token": encoded({"alg": "RS256"}) + ".e30.9==="},
        ]
        assert [attempt(**lie) for lie in lies] == ["/#/sign-in?failed=provider"] * len(lies)
        assert (
            attempt(state="another") == "/#/sign-in?failed=expired" and len(idle.get("/people")["items"]) == 4
        )
        assert attempt() == "/#/"
