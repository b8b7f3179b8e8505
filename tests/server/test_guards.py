"""Who may ask and how much, and how the server starts and ends."""

import gzip
import json
import os
import shutil
import signal
import socket
import subprocess

from serving import HARD, ServerTest, eventually
from tools import BIN, PATIENCE

OTHER = "http://game.example:3000"

# The server stays on loopback, but is told that it listens on every address.
EVERY_ADDRESS = """#include <netinet/in.h>
#include <sys/syscall.h>
#include <unistd.h>
int getsockname(int socket, struct sockaddr* address, socklen_t* size) {
  int result = syscall(SYS_getsockname, socket, address, size);
  if (address->sa_family == AF_INET) ((struct sockaddr_in*)address)->sin_addr.s_addr = 0;
  return result;
}"""


class Access(ServerTest):
    def test_a_foreign_host_is_refused(self):
        for host in ("localhost", "LOCALHOST:80", "127.0.0.1:1", "[::1]:8044"):
            self.answer("/solve", headers={"Host": host})
        for host in ("game.example", "localhost.game.example", "127.0.0.1.game.example:80"):
            for path in ("/solve", "/"):
                self.assert_refused(403, "does not answer to", path, headers={"Host": host})

    def test_other_sites_are_refused(self):
        self.answer("/solve", headers={"Origin": self.server.url.rstrip("/")})
        for origin in (OTHER, "null", "http://127.0.0.1:1"):
            reply = self.assert_refused(403, "origin", "/api/solve", [], headers={"Origin": origin})
            self.assertNotIn("Access-Control-Allow-Origin", reply.headers)
        image = {"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "image"}
        self.assert_refused(403, "other sites", "/solve", headers=image)
        self.answer("/solve", headers={**image, "Sec-Fetch-Dest": "document"})

    def test_an_origin_can_be_allowed(self):
        self.serve("--allow-origin", OTHER.upper() + "/", "--allow-origin", "https://b.example:443")
        for origin in (OTHER, "https://b.example"):
            for method, path, status in (("GET", "/solve", 200), ("GET", "/solve?pos=9", 400),
                                         ("OPTIONS", "/api/solve", 204)):
                reply = self.server.ask(path, method=method, headers={"Origin": origin})
                self.assertEqual((reply.status, reply.headers["Access-Control-Allow-Origin"]),
                                 (status, origin))
        self.assert_refused(403, "origin", "/solve", headers={"Origin": OTHER + "1"})
        self.serve("--allow-origin", "*")
        self.answer("/solve", headers={"Origin": OTHER + "1"})

    def test_beyond_loopback_it_warns_and_answers_to_any_name(self):
        self.serve()
        self.assertEqual(self.server.stop(), "")
        self.write("mock.c", EVERY_ADDRESS)
        subprocess.run(["cc", "-shared", "-fPIC", "mock.c", "-o", "mock"], cwd=self.folder,
                       check=True)
        self.serve("--quiet", env={**os.environ, "LD_PRELOAD": str(self.folder / "mock")})
        self.answer("/solve", headers={"Host": "game.example"})
        self.assertIn("no log-in", self.server.stop())

    def test_no_file_comes_from_the_disk(self):
        self.serve(cwd=self.folder)
        self.write("notes.txt", "private")
        for path in ("/notes.txt", "/api/../notes.txt", f"/{self.folder}/notes.txt"):
            self.assert_refused(404, "there is no route", path)


class Limits(ServerTest):
    def start_hard_search(self, board=HARD):
        """Returns the reply, after a line that shows that the search is under way."""
        connection = self.server.send("/api/analysis", board=board)
        self.addCleanup(connection.close)
        response = connection.getresponse()
        self.addCleanup(response.close)
        self.assertFalse(json.loads(response.readline())["done"])
        return connection, response

    def test_a_body_and_a_list_have_limits(self):
        limits = self.answer("/api/info")["limits"]
        most = ["44"] * limits["positions"]
        self.assertEqual(len(self.answer("/api/solve", most)), len(most))
        self.assert_refused(413, "the limit is 1000", "/api/solve", most + ["4"])
        full = b"[]".ljust(limits["body_bytes"])
        self.assertEqual(self.answer("/api/solve", full), [])
        for body, headers in ((full + b" ", {}), (iter([full, b" "]), {}),
                              (gzip.compress(full + b" "), {"Content-Encoding": "gzip"})):
            self.assert_refused(413, "larger than 1.0 MiB", "/api/solve", body, headers=headers)
        self.assert_refused(414, "too long", "/solve", pos="4" * 9000)

    def test_wrong_http_gets_a_cause_too(self):
        reply = self.assert_refused(405, "only POST", "/api/solve")
        self.assertEqual(reply.headers["Allow"], "POST")
        with socket.create_connection(self.server.address, PATIENCE) as client:
            client.sendall(b"4453\r\n\r\n")
            self.assertRegex(client.makefile().read(), r"(?s)^HTTP/1.1 400 .*not valid HTTP")

    def test_a_connection_serves_many_requests(self):
        connection = self.server.connect()
        self.addCleanup(connection.close)
        connection.connect()
        first = connection.sock
        for path, body, status in [("/solve", None, 200), ("/solve?pos=9", None, 400),
                                   ("/api/solve", "[4]", 200), ("/api/solve", "[", 400)] * 3:
            connection.request("POST" if body else "GET", path, body)
            response = connection.getresponse()
            self.assertEqual((response.status, response.read()[-1:] in b"}]"), (status, True))
        self.assertIs(connection.sock, first)

    def test_hard_searches_hold_up_no_easy_one_and_end_with_their_clients(self):
        self.serve("--threads", 1)
        hard = [self.start_hard_search()
                for _ in range(self.answer("/api/info")["limits"]["searches"])]
        self.assertEqual(self.answer("/solve?pos=44")["score"][3], 1)
        one_more = {"path": "/api/solve", "body": [""], "board": HARD, "time_limit": 1}
        self.assertIn("Retry-After", self.assert_refused(503, "busy with 32", **one_more).headers)
        for connection, response in hard:
            response.close()
            connection.close()
        self.assertTrue(eventually(lambda: self.server.ask(**one_more).status == 200))

    def test_every_route_stops_searching_when_its_client_leaves(self):
        self.serve()
        for path, body in (("/solve", None), ("/api/solve", [""]), ("/api/move", None),
                           ("/api/review", None)):
            connection = self.server.send(path, body, board=HARD)
            self.assertTrue(self.server.gets_busy(), path)
            connection.close()
            self.assertTrue(self.server.comes_to_rest(), path)

    def test_a_board_in_use_keeps_its_solver(self):
        self.serve()
        for board in (HARD, "9x8"):
            self.start_hard_search(board)
        self.assert_refused(503, "two other board sizes", "/solve", board="4x4")
        self.answer("/solve")

    def test_a_signal_ends_searches_and_idle_connections(self):
        for number in (signal.SIGINT, signal.SIGTERM):
            self.serve()
            _, response = self.start_hard_search()
            with socket.create_connection(self.server.address):
                self.assertEqual(self.server.stop(number), "")
            self.assertEqual(json.loads(response.read().splitlines()[-1]),
                             {"error": "the server is stopping"})


class Starting(ServerTest):
    def test_the_first_line_is_the_address_on_loopback(self):
        self.assertRegex(self.server.url, r"^http://127\.0\.0\.1:[1-9]\d*/$")

    def test_a_port_is_not_shared(self):
        result = self.run_tool("solve", "--serve", "--port", self.server.address[1], code=3)
        self.assertRegex(result.stderr, "cannot listen on .* in use; --host and --port")

    def test_wrong_usage(self):
        for flags, cause in ((["--serve", "-p", 4], "--position"), ([], "--serve"),
                             (["--serve", "--host", ""], "the address is empty"),
                             (["--serve", "--allow-origin", "a.example"], "--allow-origin 'a.ex")):
            self.assertIn(cause, self.run_tool("solve", "--port", 0, *flags, code=2).stderr)

    def test_solve_itself_needs_nothing_of_the_server(self):
        self.assertNotIn(b"libcpp-httplib", (BIN / "solve").read_bytes())
        (self.folder / "bin").mkdir()
        alone = shutil.copy(BIN / "solve", self.folder / "bin")
        self.assertIn("`make serve` builds it",
                      self.run_tool(alone, "--serve", "--port", 0, code=3).stderr)
