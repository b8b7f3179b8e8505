"""The page, in headless Chromium, against the real server."""

import os
import shutil
import unittest

from serving import HARD, ServerTest, eventually, optional_module

webdriver = optional_module("selenium.webdriver")
Keys = optional_module("selenium.webdriver.common.keys").Keys
Service = optional_module("selenium.webdriver.chrome.service").Service

FLAT = "." * 28 + "...o..." + "..oxx.."  # 4453

# Holds back the reply about one position until `release` is called, even if it was cancelled.
SLOW_REPLY = """
const real = fetch;
window.fetch = async (url, options) => {
  if (!url.endsWith("pos=4")) return real(url, options);
  const text = await (await real(url)).text();
  await new Promise((resolve) => { window.release = resolve; });
  setTimeout(() => { window.isDelivered = true; }, 200);
  return new Response(text, { headers: { "Content-Type": "application/x-ndjson" } });
};"""


class Page(ServerTest):
    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        driver = shutil.which("chromedriver")
        if not driver and not os.environ.get("FOURFOLD_REQUIRE_BROWSER"):
            raise unittest.SkipTest("chromedriver is not installed")
        options = webdriver.ChromeOptions()
        for flag in ("--headless", "--no-sandbox", "--disable-dev-shm-usage", "--disable-gpu",
                     "--no-proxy-server", "--disable-background-networking",
                     "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"):
            options.add_argument(flag)
        cls.browser = webdriver.Chrome(service=Service(driver), options=options)
        cls.addClassCleanup(cls.browser.quit)
        cls.browser.set_window_size(1200, 1000)

    def script(self, code, *arguments):
        return self.browser.execute_script(code, *arguments)

    def texts(self, selector):
        return self.script("return [...document.querySelectorAll(arguments[0])]"
                           ".map((node) => node.innerText.trim().replace(/\\s+/g, ' '))", selector)

    def shows(self, selector, text):
        self.assertTrue(eventually(lambda: text in " ".join(self.texts(selector))),
                        f"{text!r} is not in {self.texts(selector)}; {self.texts('#problem')}")

    def find(self, selector):
        return self.browser.find_element("css selector", selector)

    def click(self, selector):
        self.find(selector).click()

    def press(self, *keys):
        webdriver.ActionChains(self.browser).send_keys(*keys).perform()

    def visit(self, query="", expected="to move"):
        self.browser.get(self.server.url + query)
        self.shows("#status, #problem", expected)

    def is_at(self, query):
        self.assertTrue(eventually(lambda: self.browser.current_url == self.server.url + query),
                        self.browser.current_url)

    def load(self, text, size="7x6"):
        self.script("document.getElementById('text').value = arguments[0];"
                    "document.getElementById('size').value = arguments[1]", text, size)
        self.click("#load")

    def test_clicked_and_typed_moves_get_scores_in_words(self):
        self.visit(expected="Red wins in 21 moves")
        self.click("#columns button:nth-child(4)")
        self.click("#board td:nth-child(4)")
        self.press("5", "c")
        self.is_at("?pos=4453")
        self.shows("#verdict", "Red to move. Yellow wins in 18 moves.")
        self.shows("#origin", "Score -2, from the book")
        self.assertEqual(self.texts("#columns button")[:3],
                         ["1 Loss in 15", "2 Loss in 15", "3 Loss in 18"])
        self.assertEqual(self.find("#columns button:nth-child(3)").accessible_name,
                         "Column 3: loss in 18 moves, from the book, best")
        self.assertEqual(self.find("#board tr:last-child td:nth-child(3) div").accessible_name,
                         "Yellow, last")

    def test_the_best_line_ends_the_game(self):
        self.visit("?pos=7774546655376", "Columns: by a search")
        self.assertTrue(eventually(lambda: len(self.texts("#line button")) == 19))
        self.click("#line button:last-child")
        self.shows("#verdict", "Yellow has won")
        self.assertGreaterEqual(len(self.texts(".cell.winning")), 4)
        address = self.browser.current_url
        self.press("1234567")
        self.assertEqual(self.browser.current_url, address)

    def test_undo_redo_variations_and_the_back_button(self):
        self.visit("?pos=445", "Score")
        self.press(Keys.LEFT, Keys.LEFT, "3")
        self.is_at("?pos=43")
        self.assertEqual(self.texts("#tree > button"), ["4", "4", "5"])
        self.assertEqual(self.texts("#tree .variation [aria-current]"), ["3"])
        self.click("#undo")
        self.click("#redo")
        self.is_at("?pos=43")
        self.click("#tree > button:last-child")
        self.is_at("?pos=445")
        self.browser.back()
        self.shows("#tree [aria-current]", "3")

    def test_a_pasted_board_and_another_size_survive_a_reload(self):
        self.visit(expected="Score")
        self.load("\n".join(FLAT[row:row + 7] for row in range(0, 42, 7)))
        self.shows("#verdict", "Yellow wins in 18 moves")
        self.click("#best")
        self.is_at(f"?from={FLAT}&pos=3")
        self.browser.refresh()
        self.shows("#verdict", "Yellow to move. Yellow wins in 18 moves")
        self.load("10,1,10,1,10", "10x4")
        self.shows("#columns button:last-child", "10")
        self.click("#columns button:nth-child(2)")
        self.browser.refresh()
        self.shows("#verdict", "Red wins in 1 move.")

    def test_a_match_hides_the_scores_until_a_hint(self):
        self.visit("?play=second&level=10")
        self.is_at("?pos=4&play=second&level=10")
        self.assertEqual(self.texts("#columns button"), list("1234567"))
        self.click("#hint")
        self.shows("#columns .best", "4 Loss in 20")
        self.press("1")
        self.shows("#origin", "Move 3: Red played")
        self.assertEqual(self.texts("#columns button"), list("1234567"))
        self.click("#undo")
        self.is_at("?pos=4&play=second&level=10")

    def test_a_review_leads_to_the_better_move(self):
        self.visit("?pos=4453", "Score")
        self.click("#review")
        self.shows("#mistakes", "3. Red in 5 turns a win into a loss Better: 4")
        self.assertEqual(self.find("#graph svg").accessible_name,
                         "Red's score by move: 1, 1, 1, -2, -2")
        self.assertEqual(len(self.browser.find_elements("css selector", "circle.mistake")), 1)
        self.click(".better")
        self.is_at("?pos=444")

    def test_a_slow_search_shows_progress_and_can_be_cancelled(self):
        self.visit(f"?board={HARD}", "not finished")
        self.shows("#activity", "Solved 0 of 9 columns in 1 s")
        self.click("#cancel")
        self.shows("#problem", "Cancelled")
        self.assertTrue(self.server.comes_to_rest())

    def test_a_limit_and_a_lost_server_are_named(self):
        self.serve("--time-limit", 0.1)
        self.visit(f"?board={HARD}", "cut short by the time limit")
        self.server.stop()
        self.press("1")
        self.shows("#problem", "The server does not answer")

    def test_a_stale_answer_is_dropped(self):
        self.visit(expected="Score")
        self.script(SLOW_REPLY)
        self.press("4")
        self.assertTrue(eventually(lambda: self.script("return Boolean(window.release)")))
        self.press("1")
        self.shows("#origin", "Score 4")
        self.script("release()")
        self.assertTrue(eventually(lambda: self.script("return window.isDelivered")))
        self.assertIn("Score 4", self.texts("#origin")[0])

    def test_a_bad_position_gets_its_cause_as_text(self):
        self.visit("?pos=4444444", "Move 7 goes into a full column")
        self.visit("?board=%3Ci%3Ex", "<i>x")
        self.visit(f"?from={FLAT}&pos=39", "cannot be played: 9")
        self.load("4", "<i>y")
        self.shows("#problem", "<i>y")
        self.assertEqual(self.texts("i"), [])

    def test_it_works_by_keyboard_alone_and_every_control_has_a_name(self):
        self.visit(expected="Score")
        self.press(Keys.TAB * 3, Keys.ENTER, Keys.SPACE)
        self.is_at("?pos=33")
        self.shows("#line", "3")
        for control in self.browser.find_elements("css selector", "button,input,select,textarea"):
            self.assertTrue(control.accessible_name or not control.is_displayed())

    def test_it_fits_a_phone_in_light_and_dark(self):
        command = self.browser.execute_cdp_cmd
        self.addCleanup(command, "Emulation.clearDeviceMetricsOverride", {})
        command("Emulation.setDeviceMetricsOverride",
                {"width": 340, "height": 700, "deviceScaleFactor": 1, "mobile": False})
        grounds = set()
        for scheme, query in (("dark", "?board=14x4&pos=1,2,1,2,1,2,1,"), ("light", "?pos=44")):
            command("Emulation.setEmulatedMedia",
                    {"features": [{"name": "prefers-color-scheme", "value": scheme}]})
            self.visit(query, "Red w" if scheme == "light" else "Red has won")
            self.assertLessEqual(self.script("return document.documentElement.scrollWidth"), 340)
            grounds.add(self.find("body").value_of_css_property("background-color"))
        self.assertEqual(len(grounds), 2)
