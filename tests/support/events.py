"""The admin API's server-sent events."""

import http.client
import json


class EventStream:
    def __init__(self, shop, headers):
        self.link = http.client.HTTPConnection("127.0.0.1", shop.admin_port, timeout=60)
        self.link.request("GET", "/api/v1/events", headers=headers)
        self.reply = self.link.getresponse()
        self.status = self.reply.status

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.link.close()

    def __iter__(self):
        """Each event's name and data, until the server ends the stream."""
        name = None
        for line in self.reply:
            field, _, value = line.decode().strip().partition(": ")
            name = value if field == "event" else name
            if field == "data":
                yield name, json.loads(value)

    def next(self):
        return next(iter(self))[1]
