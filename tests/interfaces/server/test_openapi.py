"""Holds the OpenAPI file to the server."""

import json
import re

from serving import HARD, ServerTest, optional_module
from tools import ROOT

jsonschema = optional_module("jsonschema")

SOURCE = ROOT / "lib" / "interfaces"
API = json.loads((SOURCE / "server" / "openapi.json").read_text())


def follow(item):
    if "$ref" not in item:
        return item
    _, _, kind, name = item["$ref"].split("/")
    return API["components"][kind][name]


def validate(value, schema):
    jsonschema.Draft202012Validator({**schema, "components": API["components"]}).validate(value)


class Description(ServerTest):
    def check(self, status, path, body=None, **options):
        (method, operation), = API["paths"][path].items()
        if body is None and "requestBody" in operation:
            content = operation["requestBody"]["content"]["application/json"]
            body = content["example"]
            validate(body, content["schema"])
        reply = self.server.ask(path, body, method.upper(), **options)
        self.assertEqual(reply.status, status, (path, options, reply.body))
        kind = reply.headers["Content-Type"]
        schema = follow(operation["responses"][str(status)])["content"][kind]["schema"]
        for value in reply.body if kind == "application/x-ndjson" else [reply.body]:
            validate(value, schema)
        return reply.body

    def test_it_is_served_and_has_every_route(self):
        self.assertEqual(self.answer("/openapi.json"), API)
        routes = [route for path in SOURCE.rglob("*.cpp")
                  for route in re.findall(r'\{"(/[^"]*)", route_to', path.read_text())]
        self.assertCountEqual(API["paths"], routes)

    def test_each_route_takes_the_described_parameters_and_no_others(self):
        for path, methods in API["paths"].items():
            operation, = methods.values()
            parameters = [follow(parameter) for parameter in operation["parameters"]]
            self.check(200, path)
            self.check(403, path, headers={"Origin": "null"})
            for parameter in parameters:
                validate(parameter["example"], parameter["schema"])
                self.check(200, path, **{parameter["name"]: parameter["example"]})
                self.check(400, path, **{parameter["name"]: "!"})
            if path.startswith("/api") and parameters:
                taken = self.check(400, path, unknown=1)["error"].split("one of: ")[1].split(", ")
                self.assertCountEqual(set(taken) - {"positions"},
                                      [parameter["name"] for parameter in parameters])

    def test_unusual_replies_are_described_too(self):
        fields = set(API["components"]["schemas"]["Row"]["properties"]) - {"note", "error"}
        self.check(200, "/api/solve", ["44", "9", "1212121", {"moves": "4", "id": 1}],
                   fields=",".join(fields))
        self.check(413, "/api/solve", [""] * 1001)
        self.check(503, "/solve", board=HARD, time_limit=0.01)
        self.check(200, "/api/position", pos="." * 42)
        self.check(200, "/api/analysis", pos="1212121")
        for path in ("/api/analysis", "/api/review", "/api/move"):
            self.check(200, path, pos="55", board=HARD, time_limit=0.05)

    def test_a_reply_of_another_shape_would_be_noticed(self):
        with self.assertRaises(jsonschema.ValidationError):
            validate({"error": 1}, {"$ref": "#/components/schemas/Error"})
