"""FastAPI on uvloop: checks the signature and parses, but stores nothing."""

import hmac
import json
import sys

import uvicorn
from fastapi import FastAPI, Request, Response

app = FastAPI()
port, secret = int(sys.argv[1]), sys.argv[2].encode()


@app.post("/webhooks/shop")
async def receive(request: Request):
    body = await request.body()
    expected = "sha256=" + hmac.digest(secret, body, "sha256").hex()
    if not hmac.compare_digest(request.headers.get("x-hub-signature-256", ""), expected):
        return Response(status_code=401)
    json.loads(body)
    return Response()


uvicorn.run(app, port=port, loop="uvloop", http="httptools", log_level="error")
