// The page as users meet it. Each browser has both sizes and both back ends, and so has each size.

import assert from "node:assert/strict";
import { after, before, describe, test } from "node:test";
import { setTimeout as pause } from "node:timers/promises";

import { chromium, firefox, server, staticSite } from "./browsers.mjs";
import { FLAT, HARD, LONG_GAME, grid } from "./built.mjs";

const DESKTOP = { width: 1280, height: 800 };
const PHONE = { width: 360, height: 640 };
const PATIENCE = 90000;

let page;
let site;

async function eventually(check) {
  for (const end = Date.now() + PATIENCE; ; await pause(40)) {
    try {
      return await check();
    } catch (error) {
      if (Date.now() > end) throw error;
    }
  }
}

const texts = (selector) => page.$$eval(selector, (nodes) => nodes.map((node) => node.textContent));
const shows = (selector, pattern) => eventually(async () => assert.match((await texts(selector)).join(" "), pattern));
const isAt = (query) => eventually(async () => assert.equal(await page.evaluate(() => location.search), query));
const tab = (name) => page.click(`#tabs [value=${name}]`);
const boxOf = (selector) => page.$eval(selector, (node) => node.getBoundingClientRect().toJSON());
const column = (number) => `#columns button:nth-child(${number})`;

async function visit(query, expected = /Score/, url = site.url) {
  await page.goto(url + query);
  await shows("#status, #problem", expected);
}

async function paste(text) {
  await tab("setup");
  await page.$eval("#text", (node, value) => { node.value = value; }, text);
  await page.click("#load");
}

async function startMatch(side, level) {
  await tab("play");
  await page.click(`[name=side][value="${side}"]`);
  await page.focus("#level");
  for (const key of ["Home", ...Array(level).fill("ArrowRight")]) await page.keyboard.press(key);
  await page.click("#new-match");
}

async function review(pattern) {
  await tab("review");
  await page.click("#start-review");
  await shows("#summary", pattern);
}

async function assertInView(...selectors) {
  const { width, height } = page.viewport();
  for (const selector of selectors) {
    const { left, top, right, bottom } = await boxOf(selector);
    assert.ok(left >= 0 && top >= 0 && right <= width && bottom <= height && top < bottom, selector);
  }
}

const CASES = {
  async "clicked and typed moves get scores in words, and titles of their own"() {
    await visit("");
    await page.click(column(4));
    await page.click("#board td:nth-child(4)");
    await page.keyboard.type("5c");
    await isAt("?pos=4453");
    await shows("#verdict", /Red to move. Yellow wins in 18 moves./);
    await page.waitForSelector('[aria-label^="Column 3: loss in 18 moves"].best');
    assert.ok(await page.$('#board tr:last-child td:nth-child(3) [aria-label="Yellow, last"]'));
    assert.equal(await page.title(), "4453 · 7x6 · fourfold");
  },

  async "a match begins when the user says so, and takes each move once"() {
    await visit("");
    await tab("play");
    await page.click('[name=side][value="2"]');
    await page.focus("#level");
    await page.keyboard.type("1");
    await isAt("?pos=1");
    await shows("#level-name", /^5$/);
    await startMatch(2, 10);
    await isAt("?pos=4&play=second&level=10");
    await page.keyboard.type("4");
    await isAt("?pos=444&play=second&level=10");
    const { x, y } = await boxOf(column(1));
    await page.mouse.click(x + 9, y + 9);
    await shows("#details", /Move 5/);
    // The second half of a double click, after the opponent has answered.
    await page.$eval(column(1), (node) => node.dispatchEvent(new MouseEvent("click", { detail: 2 })));
    assert.deepEqual(await texts("#columns b"), Array(7).fill(""));
    await tab("explore");
    await page.click("#tree > button:nth-child(2)");
    await shows("#details", /Move 2.*waits/);
    await pause(200);
    await isAt("?pos=44&play=second&level=10");
    assert.equal((await texts("#tree button")).length, 5);
    await paste("4453362");
    await isAt("?pos=4453362");
    await review(/in 7 moves/);
  },

  async "the perfect level says when its move is not proven"() {
    await visit(`?board=${HARD}&play=second&level=10`, /Time ran out before it was proven/);
  },

  async "a review is of the game on the board, and shows every mistake"() {
    await visit(`?pos=${LONG_GAME}`);
    await review(/in 37 moves/);
    const count = parseInt(await texts("#summary"), 10);
    assert.ok(count > 6);
    assert.equal((await texts("#mistakes li")).length, count);
    assert.ok(await page.$eval("#mistakes", (node) => node.scrollHeight <= node.clientHeight + 1));
    await paste("4453");
    await isAt("?pos=4453");
    assert.deepEqual(await texts("#summary, #mistakes, #graph"), ["", "", ""]);
    await review(/1 mistake in 4 moves/);
    await shows("#mistakes", /3. Red in 5 turns a win into a loss Better: 4/);
    assert.deepEqual(await texts("#graph .number"), ["1", "2", "3", "4"]);
    await page.click(".better");
    await isAt("?pos=444");
  },

  async "a board is set up by clicking or pasting, and keeps its colours"() {
    await visit("");
    await tab("setup");
    await page.click("#board td:nth-child(3)");
    await page.click("[name=brush][value=o]");
    await page.click(column(4));
    await page.select("#mover", "2");
    await page.click("#use");
    await shows("#verdict", /Yellow to move. Yellow wins/);
    assert.ok(await page.$("#board tr:last-child td:nth-child(3) .red"));
    await page.select("#mover", "");
    await paste(grid("..rrr..", ".yyyy.."));
    await shows("#verdict", /Yellow has won/);
    assert.equal((await texts("#board .yellow.winning")).length, 4);
  },

  async "a typed position waits for Load, and a wrong one gets its cause as text"() {
    await visit("?pos=4");
    await tab("setup");
    await page.type("#text", "...\n.");
    assert.equal(await page.$eval("#text", (node) => node.value), "...\n.");
    assert.deepEqual(await texts("#problem"), [""]);
    for (const [text, cause] of [[grid("...r...", ".......", "..ry..."), /nothing under it/],
      [grid("...y..", "..yrr.."), /Row 5/], ["445 3", /a move or a score/], ["<i>y", /'<'|<i>y/]]) {
      await paste(text);
      await shows("#problem", cause);
      await assertInView("#problem", "#board");
    }
    await isAt("?pos=4");
    assert.deepEqual(await texts("i"), []);
  },

  async "a new size or length applies at once, and a pasted link brings its own"() {
    await visit("");
    await tab("setup");
    await page.$eval("#size", (node) => { node.value = ""; });
    await page.type("#size", "6 x 5\n");
    await isAt("?board=6x5");
    await page.select("#connect", "3");
    await isAt("?board=6x5&connect=3");
    await paste("334");
    await shows("#verdict", /Red wins in 1 move/);
    await paste(`${site.url}?from=${FLAT}&pos=3`);
    await isAt(`?from=${FLAT}&pos=3`);
    await shows("#verdict", /Yellow to move. Yellow wins in 18 moves/);
  },

  async "nothing moves under the pointer, and all is in view, also sideways"() {
    const usual = page.viewport();
    for (const size of [{ width: usual.height, height: usual.width }, usual]) {
      await page.setViewport(size);
      await visit("?pos=44444432");
      const parts = ["#board", "#columns", "#best", "#notice", "#tabs", "#tree"];
      const layout = () => Promise.all(parts.map(boxOf));
      const first = await layout();
      for (const moves of [9, 10]) {
        await page.waitForSelector('#best[aria-disabled="false"]');
        await page.mouse.click(first[2].x + 9, first[2].y + 9);
        assert.deepEqual(await layout(), first);
        await shows("#tree", new RegExp(`^\\d{${moves}}$`));
      }
      assert.deepEqual(await layout(), first);
      await assertInView("#status", ...parts);
    }
    await visit("?board=14x4&pos=1,2,1,2,1,2,1,", /Red has won/);
    assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));
  },

  async "the tree survives a reload and follows the current move, and Back works"() {
    await visit(`?pos=${LONG_GAME}`);
    for (const moves of ["1", "3", "4", "5", "6", "7"]) {
      await page.click("#restart");
      await page.keyboard.type(moves);
      await isAt(`?pos=${moves}`);
    }
    await page.reload();
    await shows("#tree", new RegExp(`^2134567${LONG_GAME.slice(1)}$`));
    await page.$eval("#tree > button:last-child", (node) => node.click());
    await isAt(`?pos=${LONG_GAME}`);
    const [tree, current] = [await boxOf("#tree"), await boxOf("#tree [aria-current]")];
    assert.ok(current.top >= tree.top && current.bottom <= tree.bottom + 1);
    await page.evaluate(() => history.back());
    await shows("#tree [aria-current]", /^7$/);
  },

  async "the best line keeps the keyboard's focus"() {
    await visit("?pos=7774546655376");
    await page.waitForSelector("#line button");
    await page.focus("#line button");
    for (const left of [18, 17]) {
      await page.keyboard.press("Enter");
      await eventually(async () => assert.equal((await texts("#line button")).length, left));
    }
  },

  async "a long search blocks nothing, gives its proven move early, and can be cancelled"() {
    await visit(`?board=${HARD}&pos=414142`, /not finished/);
    await page.click("#best");
    await shows("#verdict", /Red has won/);
    await page.click("#restart");
    await shows("#activity", /Solved 0 of 9/);
    await page.waitForSelector("#remedy", { visible: true });
    await page.click("#remedy");
    await shows("#notice", /cancelled.*Try again/s);
    // The solver would be busy for half a minute, if it had not stopped.
    await page.keyboard.type("5");
    await page.waitForSelector("#board .red", { timeout: 15000 });
    await page.goto("about:blank");
  },
};

const SERVER_CASES = {
  async "a search or review that is cut short can go on, and Try again repeats what failed"() {
    let own = await server("--time-limit", "0.5", "--no-book");
    try {
      await visit("?board=8x7&pos=4455667", /Red has won/, own.url);
      await review(/1 mistake in 7 moves/);
      await shows("#mistakes", /4. Yellow in 5 loses sooner, or worse/);
      await page.click("#restart");
      await shows("#notice", /cut the analysis short.*Search longer/s);
      await own.stop();
      await page.click("#remedy");
      await shows("#problem", /The server does not answer/);
      await paste("4455");
      await shows("#problem", /The server does not answer/);
      own = await server("--time-limit", "0.5", "--port", new URL(own.url).port);
      await page.click("#remedy");
      await isAt("?board=8x7&pos=4455");
    } finally {
      await own.stop();
    }
  },
};

const STATIC_CASES = {
  async "only the 7x6 book is fetched at first, and Try again repeats a download"() {
    assert.deepEqual([...new Set(site.asked.filter((path) => path.endsWith(".book")))].slice(0, 1),
      ["/web/package/books/7x6.book"]);
    site.refused = /\.book$/;
    await visit("?pos=4453", /Cannot load 7x6.book/);
    site.refused = null;
    await page.click("#remedy");
    await shows("#verdict", /Yellow wins in 18 moves/);
  },
};

for (const [launch, runs] of [[chromium, [[DESKTOP, staticSite], [PHONE, server]]],
  [firefox, [[PHONE, staticSite], [DESKTOP, server]]]]) {
  describe(launch.name, () => {
    let browser;
    before(async () => { browser = await launch(); });
    after(() => browser.close());
    for (const [size, start] of runs) {
      describe(`${size.width} wide, from the ${start.name}`, () => {
        const faults = [];
        before(async () => {
          site = await start();
          page = await browser.newPage();
          page.on("pageerror", (error) => faults.push(error));
          page.setDefaultTimeout(PATIENCE);
          await page.setViewport(size);
        });
        after(() => page.close().then(site.stop));
        for (const [name, run] of Object.entries({ ...CASES, ...(start === server ? SERVER_CASES : STATIC_CASES) }))
          test(name, () => run().then(() => assert.deepEqual(faults.splice(0), [])));
      });
    }
  });
}
