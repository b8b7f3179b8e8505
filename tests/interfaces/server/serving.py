"""A real server on a free port of loopback, and requests to it."""

import http.client
import importlib
import json
import os
import subprocess
import time
import unittest
from collections import namedtuple
from pathlib import Path
from urllib.parse import urlencode, urlsplit

from tools import BIN, PATIENCE, ToolTest

# No test lives to see the empty board of this size solved.
HARD = "9x7"

Reply = namedtuple("Reply", "status headers body")


def optional_module(name):
    """CI sets the variable, so that a missing package fails there instead of skipping tests."""
    try:
        return importlib.import_module(name)
    except ImportError as error:
        if os.environ.get("FOURFOLD_REQUIRE_MODULES"):
            raise
        raise unittest.SkipTest(str(error))


def eventually(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not (result := condition()) and time.monotonic() < deadline:
        time.sleep(0.02)
    return result


class Server:
    def __init__(self, *flags, **options):
        usual = {"--port": 0, "--threads": 2, "--memory": "64M", "--time-limit": 10 * PATIENCE}
        words = [word for pair in usual.items() if pair[0] not in flags for word in pair]
        self.process = subprocess.Popen([BIN / "solve", "--serve", *map(str, [*words, *flags])],
                                        stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True,
                                        **options)
        self.url = self.process.stdout.readline().strip()
        if not self.url:
            raise AssertionError(self.process.communicate()[1])
        self.address = urlsplit(self.url).hostname, urlsplit(self.url).port

    def stop(self, signal=15):
        """Returns what it has written on standard error."""
        if self.process.returncode is not None:
            return ""
        self.process.send_signal(signal)
        errors = self.process.communicate(timeout=PATIENCE)[1]
        assert self.process.returncode == 128 + signal, errors
        return errors

    def processor_ticks(self):
        return sum(map(int, Path(f"/proc/{self.process.pid}/stat").read_text().split()[13:15]))

    def peak_mebibytes(self):
        status = Path(f"/proc/{self.process.pid}/status").read_text()
        return int(status.split("VmHWM:")[1].split()[0]) / 1024

    def gets_busy(self):
        before = self.processor_ticks()
        return eventually(lambda: self.processor_ticks() > before + 5)

    def comes_to_rest(self):
        def is_resting():
            before = self.processor_ticks()
            time.sleep(0.3)
            return self.processor_ticks() == before

        return eventually(is_resting)

    def connect(self):
        return http.client.HTTPConnection(*self.address, timeout=PATIENCE)

    def send(self, path, body=None, method=None, headers={}, **query):
        """Returns the connection, with the reply still to be read."""
        connection = self.connect()
        connection.request(method or ("GET" if body is None else "POST"),
                           path + (f"?{urlencode(query)}" if query else ""),
                           json.dumps(body) if isinstance(body, (list, dict)) else body, headers)
        return connection

    def ask(self, *arguments, **options):
        connection = self.send(*arguments, **options)
        try:
            response = connection.getresponse()
            body = response.read().decode()
        finally:
            connection.close()
        if body and response.headers["Content-Type"] == "application/json":
            body = json.loads(body)
        elif response.headers["Content-Type"] == "application/x-ndjson":
            body = [json.loads(line) for line in body.splitlines()]
        return Reply(response.status, response.headers, body)


class ServerTest(ToolTest):
    """`server` is shared by the tests of a class."""

    @classmethod
    def setUpClass(cls):
        cls.server = Server()
        cls.addClassCleanup(cls.server.stop)

    def serve(self, *flags, **options):
        """Gives the test a server of its own."""
        self.server = Server(*flags, **options)
        self.addCleanup(self.server.stop)

    def answer(self, *arguments, **options):
        reply = self.server.ask(*arguments, **options)
        self.assertEqual(reply.status, 200, reply.body)
        return reply.body

    def assert_refused(self, status, cause, *arguments, **options):
        reply = self.server.ask(*arguments, **options)
        self.assertEqual(reply.status, status, reply.body)
        self.assertIn(cause, reply.body["error"])
        return reply
