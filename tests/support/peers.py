"""Certificates, and a scriptable loopback server for what the sandbox does not play."""

import datetime
import http.server
import json
import ssl
import threading
from dataclasses import dataclass

from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec


def make_certificate(folder, stem, host="localhost"):
    """Writes a self-signed certificate and its key, and gives both paths."""
    key = ec.generate_private_key(ec.SECP256R1())
    name = x509.Name([x509.NameAttribute(x509.NameOID.COMMON_NAME, stem)])
    now, day = datetime.datetime.utcnow(), datetime.timedelta(days=1)
    builder = x509.CertificateBuilder(
        name, name, key.public_key(), x509.random_serial_number(), now - day, now + day
    )
    certificate = builder.add_extension(x509.SubjectAlternativeName([x509.DNSName(host)]), False).sign(
        key, hashes.SHA256()
    )
    paths = folder / f"{stem}.pem", folder / f"{stem}.key"
    paths[0].write_bytes(certificate.public_bytes(serialization.Encoding.PEM))
    paths[1].write_bytes(
        key.private_bytes(
            serialization.Encoding.PEM, serialization.PrivateFormat.PKCS8, serialization.NoEncryption()
        )
    )
    return paths


@dataclass
class Received:
    path: str
    headers: dict
    body: bytes
    port: int

    @property
    def json(self):
        return json.loads(self.body)


class Recorder(http.server.ThreadingHTTPServer):
    """Keeps every request. `answer(received)` gives a status, a body and optionally headers."""

    # Above the 256 drafts that may call at once: a connection that finds no room waits a second.
    request_queue_size = 512

    def __init__(self, answer, certificate=None):
        super().__init__(("127.0.0.1", 0), RecordingHandler)
        self.answer, self.received, self.server_names = answer, [], []
        self.url = f"http://127.0.0.1:{self.server_port}"
        if certificate:
            context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
            context.load_cert_chain(*certificate)
            context.sni_callback = lambda _, name, __: self.server_names.append(name)
            self.socket = context.wrap_socket(self.socket, server_side=True)
            self.url = f"https://localhost:{self.server_port}"
        threading.Thread(target=self.serve_forever, args=(0.02,), daemon=True).start()

    def handle_error(self, *_):
        """The product hangs up on slow answers, as it should."""

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()


class RecordingHandler(http.server.BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def do_POST(self):
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        headers = {name.lower(): value for name, value in self.headers.items()}
        received = Received(self.path, headers, body, self.client_address[1])
        self.server.received.append(received)
        status, content, *extra = self.server.answer(received)
        content = content if isinstance(content, bytes) else json.dumps(content).encode()
        self.send_response(status)
        for name, value in {"Content-Length": len(content), **(extra[0] if extra else {})}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(content)

    do_GET = do_POST

    def log_message(self, *_):
        pass


class StandInModel(Recorder):
    """An OpenAI-compatible server. `reply(prompt)` gives a draft's text, or a whole answer as a tuple."""

    def __init__(self, reply, verdict="SAFE", embed=None):
        super().__init__(self.respond)
        self.reply, self.verdict, self.embed = reply, verdict, embed

    def respond(self, received):
        if received.path.endswith("/embeddings"):
            listed = [
                {"index": index, "embedding": self.embed(text)}
                for index, text in enumerate(received.json["input"])
            ]
            return 200, {"data": listed[::-1]}
        prompt = self.prompt_of(received)
        text = self.verdict if "Answer PROMISE" in prompt else self.reply(prompt)
        return (
            text
            if isinstance(text, tuple)
            else (200, {"choices": [{"finish_reason": "stop", "message": {"content": text}}]})
        )

    @staticmethod
    def prompt_of(received):
        return "\n".join(turn["content"] for turn in received.json["messages"])

    def prompts(self):
        return [
            self.prompt_of(received) for received in self.received if received.path.endswith("/completions")
        ]

    def embedded(self):
        return [
            text
            for received in self.received
            if received.path.endswith("/embeddings")
            for text in received.json["input"]
        ]
