"""A real instance: the binary, its sandbox, sockets and SQLite."""

import contextlib
import http.client
import json
import os
import re
import shutil
import signal
import socket
import sqlite3
import subprocess
import time
from dataclasses import dataclass
from pathlib import Path

from tests.support import contract, wire

ROOT = Path(__file__).resolve().parents[2]
BINARY = os.environ.get("COUNTERSIGN", str(ROOT / "build/countersign"))
SAMPLES = ROOT.parent / "shared/samples"
PASSWORD = "correct horse battery"
STAFF = {
    "admin": ["--role", "admin"],
    "sales": ["--role", "operator", "--team", "sales"],
    "desk": ["--role", "operator", "--team", "front_desk"],
    "auditor": ["--role", "auditor", "--team", "sales"],
}
SANITIZER_REPORT = re.compile(r"Sanitizer|runtime error:")


def reserve_port():
    """A socket that keeps its port from other tests, while our own servers can still listen on it."""
    holder = socket.socket()
    holder.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
    holder.bind(("127.0.0.1", 0))
    return holder


def wait_for(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, "the condition never came true"
        time.sleep(0.01)
    return value


def countersign(*arguments, stdin="", check=True, env=None):
    done = subprocess.run(
        [BINARY, *map(str, arguments)],
        input=stdin,
        capture_output=True,
        text=True,
        timeout=300,
        env={**os.environ, **(env or {})},
    )
    assert done.returncode >= 0 and not SANITIZER_REPORT.search(done.stderr), done.stderr
    assert done.returncode == 0 or not check, done.stderr
    return done


@dataclass
class Answer:
    status: int
    body: bytes
    headers: http.client.HTTPMessage

    @property
    def json(self):
        return json.loads(self.body)


def request(port, method, path, body=None, headers=None, tls=None):
    if isinstance(body, dict):
        body, headers = json.dumps(body), {"Content-Type": "application/json", **(headers or {})}
    if tls:
        link = http.client.HTTPSConnection("localhost", port, timeout=60, context=tls)
    else:
        link = http.client.HTTPConnection("127.0.0.1", port, timeout=60)
    with contextlib.closing(link):
        link.request(method, path, body, headers or {})
        reply = link.getresponse()
        return Answer(reply.status, reply.read(), reply.headers)


class Process:
    def __init__(self, log, *arguments, env=None, through=(), **options):
        self.log = log
        with open(log, "ab") as output:
            self.offset = output.tell()
            command = [*through, BINARY, *map(str, arguments)]
            self.popen = subprocess.Popen(
                command, stderr=output, env={**os.environ, **(env or {})}, **options
            )
        wait_for(lambda: "ready:" in self.output() or self.popen.poll() is not None)
        assert self.popen.poll() is None, self.output()

    def output(self):
        return self.log.read_bytes()[self.offset :].decode()

    def stop(self, how=signal.SIGTERM):
        self.popen.send_signal(how)
        status = self.popen.wait(300)  # it may be retraining, under a sanitizer
        assert how == signal.SIGKILL or status == 0, self.output()
        assert not SANITIZER_REPORT.search(self.output()), self.output()


def create_instance(folder, starter="jewellery"):
    """Gives a token for each of STAFF."""
    countersign("init", folder, "--starter", starter)
    for name, options in STAFF.items():
        countersign("-C", folder, "user", "add", name, *options, "--password-stdin", stdin=PASSWORD + "\n")
    return {name: countersign("-C", folder, "token", "create", name).stdout.strip() for name in STAFF}


class Shop:
    def __init__(self, folder, tokens):
        self.folder, self.tokens = folder, tokens
        self.holders = [reserve_port() for _ in range(3)]
        self.webhook_port, self.admin_port, self.sandbox_port = (s.getsockname()[1] for s in self.holders)
        api = {"api_url": f"http://127.0.0.1:{self.sandbox_port}"}
        self.settings = {
            "webhooks": {"listen": f"127.0.0.1:{self.webhook_port}"},
            "admin": {"listen": f"127.0.0.1:{self.admin_port}"},
            "sending": {"undo_seconds": 0},
            "channels": {"shop": {**wire.WHATSAPP, **api}, "oa": {**wire.WECHAT, **api}},
        }
        self.server = self.sandbox = None
        self.configure()

    def configure(self, **sections):
        for name, values in sections.items():
            self.settings[name] = {**self.settings.get(name, {}), **values}
        (self.folder / "config/settings.yaml").write_text(json.dumps(self.settings, indent=1))
        return self

    def write(self, path, content):
        target = self.folder / path
        target.parent.mkdir(parents=True, exist_ok=True)
        draft = target.with_name("." + target.name)
        draft.write_bytes(content if isinstance(content, bytes) else content.encode())
        draft.replace(target)

    def replace_knowledge(self, files):
        shutil.rmtree(self.folder / "kb")
        for path, content in files.items():
            self.write("kb/" + path, content)
        return self

    def reload(self, path, content):
        """Changes a knowledge file, and waits until the running server has seen it."""
        before = self.get("/kb/check")
        self.write(path, content)
        wait_for(lambda: any(self.get("/kb/check")[key] != before[key] for key in ("version", "faults")))

    def start(self, sandbox=True, **options):
        if sandbox and not self.sandbox:
            listen = f"127.0.0.1:{self.sandbox_port}"
            self.sandbox = Process(
                self.folder.parent / "sandbox.log", "-C", self.folder, "sandbox", "--listen", listen
            )
        self.server = Process(self.folder.parent / "server.log", "-C", self.folder, "serve", **options)
        return self

    def stop(self, how=signal.SIGTERM):
        server, self.server = self.server, None
        server.stop(how)
        return self

    def close(self):
        with contextlib.ExitStack() as ending:
            for holder in self.holders:
                ending.callback(holder.close)
            for process in filter(None, (self.sandbox, self.server)):
                ending.callback(process.stop)

    def run(self, *arguments, **options):
        return countersign("-C", self.folder, *arguments, **options)

    def lines(self, command, texts):
        output = self.run(*command.split(), stdin="".join(text + "\n" for text in texts)).stdout
        return [json.loads(line) for line in output.split("\n")[:-1]]

    def sql(self, statement, *values):
        with contextlib.closing(sqlite3.connect(self.folder / "data/countersign.db", timeout=30)) as db, db:
            return db.execute(statement, values).fetchall()

    @contextlib.contextmanager
    def aged(self, table, column, hours):
        """Moves a time back, and afterwards forward again, since the audit log vouches for it."""
        ((last,),) = self.sql(f"SELECT max(id) FROM {table}")
        shift = f"UPDATE {table} SET {column} = {column} + ? WHERE id <= {last}"
        self.sql(shift, -hours * 3_600_000)
        yield
        self.sql(shift, hours * 3_600_000)

    def server_log(self):
        return (self.folder.parent / "server.log").read_text()

    def stored_bytes(self):
        found = []
        for path in (self.folder / "data").rglob("*"):
            with contextlib.suppress(FileNotFoundError, IsADirectoryError):
                found.append(path.read_bytes())
        return b"".join(found)

    def sign_in(self, name, **fields):
        """The answer, with the headers that a browser would send from then on as its `session`."""
        answer = request(
            self.admin_port, "POST", "/api/v1/session", {"name": name, "password": PASSWORD, **fields}
        )
        if answer.status == 201:
            cookie = answer.headers["Set-Cookie"].split(";")[0]
            answer.session = {"Cookie": cookie, "X-CSRF-Token": answer.json["csrf_token"]}
        return answer

    def audit(self, kind=None):
        return [entry for entry in self.lines("audit export", []) if kind in (None, entry["kind"])]

    # The platforms' side

    def post_whatsapp(self, body, channel="shop"):
        return request(self.webhook_port, "POST", "/webhooks/" + channel, body, wire.whatsapp_headers(body))

    def post_message(self, message, **value):
        body = wire.whatsapp_body([wire.whatsapp_change(messages=[message], **value)])
        assert self.post_whatsapp(body).status == 200

    def post_status(self, **status):
        body = wire.whatsapp_body([wire.whatsapp_change(statuses=[{"timestamp": "1", **status}])])
        assert self.post_whatsapp(body).status == 200
        self.settle()

    def post_wechat(self, message, **keys):
        query, body = wire.wechat_callback(message, **keys)
        return request(self.webhook_port, "POST", "/webhooks/oa?" + query, body)

    def says(self, customer, *texts, **extra):
        """A customer writes through the sandbox; an OpenID starts with "o". Gives their conversation."""
        channel = "oa" if customer.startswith("o") else "shop"
        for text in texts:
            asked = {"channel": channel, "from": customer, "text": text, **extra}
            assert request(self.sandbox_port, "POST", "/sandbox/messages", asked).json["status"] == 200
        return self.chat(customer)

    def fault(self, **fault):
        assert request(self.sandbox_port, "POST", "/sandbox/faults", fault).status == 201

    def calls(self, kind="send"):
        everything = request(self.sandbox_port, "GET", "/sandbox/calls").json["items"]
        return [call for call in everything if call["call"] == kind]

    def delivered(self):
        return [
            (call["delivered"]["to"], call["delivered"]["text"]) for call in self.calls() if call["delivered"]
        ]

    # The staff's side

    def api(self, method, path, body=None, by="admin"):
        """`by` is a name in `tokens`, or a request's headers."""
        headers = by if isinstance(by, dict) else {"Authorization": "Bearer " + self.tokens[by]}
        answer = request(self.admin_port, method, "/api/v1" + path, body, headers)
        contract.check(self.admin_port, method, path, answer)
        return answer

    def get(self, path, by="admin"):
        answer = self.api("GET", path, by=by)
        assert answer.status == 200, answer.body
        return answer.json

    def settle(self, seconds=120):
        wait_for(lambda: self.get("/status")["backlog"] == 0, seconds)
        return self.get("/status")["received"]

    def conversations(self, query=""):
        self.settle()
        page = {"items": [], "next": ""}
        items = []
        while page["next"] is not None:
            page = self.get(f"/conversations?limit=200&cursor={page['next']}&{query}")
            items += page["items"]
        return items

    def chat(self, customer):
        (found,) = [item for item in self.conversations() if item["customer"]["id"] == customer]
        return self.get(f"/conversations/{found['id']}")

    def draft(self, chat, text, by="admin"):
        answer = self.api("POST", f"/conversations/{chat['id']}/drafts", {"text": text}, by)
        assert answer.status == 201, answer.body
        return {**chat, "draft": answer.json}

    def approve(self, chat, by="admin", **extra):
        seen = [message["id"] for message in chat["messages"] if message["direction"] == "in"][-1]
        return self.api("POST", f"/drafts/{chat['draft']['id']}/approve", {"seen": seen, **extra}, by)

    def reply(self, chat, text, by="admin"):
        answer = self.approve(self.draft(chat, text, by), by, acknowledge=True)
        assert answer.status == 200, answer.body

    def replies(self, customer):
        return [message for message in self.chat(customer)["messages"] if message["direction"] == "out"]

    def outcome(self, customer, *states):
        """Waits until the last reply is in one of these states, or in any but queued."""

        def reached():
            last = self.replies(customer)[-1]
            return last if (last["state"] in states if states else last["state"] != "queued") else None

        return wait_for(reached)
