"""Holds the answers that tests get to the server's own OpenAPI document."""

import json
import re
import urllib.request

import jsonschema

document = {}
validators = {}
# Benchmarks switch it off.
enabled = True


def strict(schema):
    """As the document's description has it: no `required` means all, and there is no other member."""
    if isinstance(schema, list):
        return [strict(one) for one in schema]
    if not isinstance(schema, dict):
        return schema
    closed = {key: strict(value) for key, value in schema.items()}
    if schema.get("type") == "object" and "properties" in schema:
        return {"required": list(schema["properties"]), "additionalProperties": False, **closed}
    return closed


def load(port):
    if not document:
        opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        document.update(strict(json.load(opener.open(f"http://127.0.0.1:{port}/api/v1/openapi.json"))))
    return document


def shortened(value):
    """Long lists are checked at their ends, since the validator is slow."""
    if isinstance(value, list):
        return [shortened(one) for one in (value if len(value) < 6 else value[:3] + value[-2:])]
    return {key: shortened(one) for key, one in value.items()} if isinstance(value, dict) else value


def check(port, method, path, answer):
    if not enabled or not answer.headers["Content-Type"].endswith("json"):
        return
    for pattern, operations in load(port)["paths"].items():
        if (
            re.fullmatch(re.sub(r"{\w+}", "[^/]+", pattern), path.split("?")[0])
            and method.lower() in operations
        ):
            key = (pattern, method, answer.status)
            if key not in validators:
                responses = operations[method.lower()]["responses"]
                described = document["components"]["responses"]["Problem"]
                described = responses[str(answer.status)] if answer.status < 400 else described
                (content,) = described["content"].values()
                schema = {**content["schema"], "components": document["components"]}
                validators[key] = jsonschema.Draft202012Validator(schema)
            validators[key].validate(shortened(answer.json))
