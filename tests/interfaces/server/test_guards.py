"""Who may ask and how much, and how the server starts and ends."""

import gzip
import json
import os
import resource
import select
import shutil
import signal
import socket
import subprocess
from concurrent.futures import ThreadPoolExecutor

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
            self.assertIn("--allow-origin", reply.body["error"])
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
    def raw(self, request):
        client = socket.create_connection(self.server.address, PATIENCE)
        self.addCleanup(client.close)
        client.sendall(request)
        return client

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
        self.assert_refused(413, "item 2 of the list", "/api/solve", ["4", "4" * 70000])
        for length in (9000, 90000):
            self.assert_refused(414, "too long", "/solve", pos="4" * length)
        self.assert_refused(400, "the headers are larger", "/solve", headers={"A": "a" * 90000})

    def test_large_bodies_at_once_take_little_memory(self):
        self.serve("--memory", "128M")
        ones = b"1," * 32000 + b"1"
        members = b",".join(b'"%d":0' % number for number in range(90000))
        for body, status in ((b"[%s]" % b",".join([ones] * 16), 413),
                             (b"[[%s]]" % b",".join([ones] * 16), 413), (b"{%s}" % members, 400),
                             (b"[%s]" % b",".join([b"[%s]" % ones] * 16), 200)):
            with ThreadPoolExecutor(16) as pool:
                replies = pool.map(lambda _: self.server.ask("/api/solve", body), range(16))
            self.assertEqual({reply.status for reply in replies}, {status})
        self.assertLess(self.server.peak_mebibytes(), 256)

    def test_half_sent_requests_hold_up_no_other(self):
        self.serve()
        slow = [self.raw(b"GET /solve?pos=44 HTTP/1.1\r\nConnec") for _ in range(300)]
        self.answer("/solve?pos=44")
        # None of them had to be dropped for that.
        for client in slow:
            client.sendall(b"tion: close\r\n\r\n")
        for client in slow:
            self.assertIn(b"200 OK", client.recv(100))

    def test_unfinished_bodies_shut_out_only_large_requests(self):
        self.serve()
        head = b"POST /api/solve HTTP/1.1\r\nContent-Length: 1000000\r\n\r\n"
        clients = [self.raw(head + b" " * 999999) for _ in range(30)]
        refused = select.select(clients, [], [], PATIENCE)[0][0]
        self.assertRegex(refused.makefile().read(), r"(?s)^HTTP/1.1 503 .*large requests")
        self.answer("/api/solve", ["44"])

    def test_clients_past_the_number_of_connections_are_told_so(self):
        self.serve(preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_NOFILE, (40, 40)))
        clients = [self.raw(b"GET") for _ in range(20)]
        self.assert_refused(503, "too many connections", "/solve")
        clients[0].close()
        self.assertTrue(eventually(lambda: self.server.ask("/solve").status == 200))

    def test_requests_sent_ahead_are_answered_in_order(self):
        client = self.raw(b"HEAD /solve HTTP/1.1\r\n\r\nGET /solve?p%6fs=4%34+ HTTP/1.1\r\n\r\n"
                          b"GET /api/analysis HTTP/1.0\r\n\r\n")
        self.assertRegex(client.makefile().read(),
                         r'^HTTP/1.1 200 [^{]*\n\nHTTP/1.1 200 [^{]*\n\n{"pos":"44 "[^}]*}'
                         r'HTTP/1.0 200 [^{]*\n\n({.*}\n)+$')

    def test_a_client_that_asks_is_told_to_send_its_body(self):
        client = self.raw(b"POST /api/solve HTTP/1.1\r\nContent-Length: 4\r\n"
                          b"Expect: 100-continue\r\nConnection: close\r\n\r\n")
        self.assertEqual(client.recv(100), b"HTTP/1.1 100 Continue\r\n\r\n")
        client.sendall(b"[44]")
        self.assertRegex(client.makefile().read(), r'(?s)^HTTP/1.1 200 .*"score":1')

    def test_wrong_http_gets_a_cause_too(self):
        reply = self.assert_refused(405, "only POST", "/api/solve")
        self.assertEqual(reply.headers["Allow"], "POST")
        for request, cause in ((b"4453\r\n\r\n", "not valid HTTP"), (b"GET /sol", "arrive whole")):
            client = self.raw(request)
            client.shutdown(socket.SHUT_WR)
            self.assertRegex(client.makefile().read(), f"(?s)^HTTP/1.1 400 .*{cause}")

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
        self.assertNotIn(b"Access-Control", (BIN / "solve").read_bytes())
        (self.folder / "bin").mkdir()
        alone = shutil.copy(BIN / "solve", self.folder / "bin")
        self.assertIn("`make serve` builds it",
                      self.run_tool(alone, "--serve", "--port", 0, code=3).stderr)
