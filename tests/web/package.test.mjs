// The npm package, installed outside the checkout, and the size of the static page.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { after, before, test } from "node:test";
import { gzipSync } from "node:zlib";

import { BUILD, FLAT, HARD, ROOT, grid } from "./built.mjs";

const folder = mkdtempSync(`${tmpdir()}/fourfold-`);
after(() => rmSync(folder, { recursive: true }));
const run = (program, ...words) => execFileSync(program, words, { cwd: folder, encoding: "utf8" });
const tool = (...words) => run(`${BUILD}/bin/solve`, "--threads", "1", "--memory", "64M", ...words).trim();

const archive = readdirSync(BUILD).find((name) => /^fourfold-.*\.tgz$/.test(name));
writeFileSync(`${folder}/package.json`, '{"type": "module"}');
run("npm", "install", "--offline", "--no-audit", "--no-fund", `${BUILD}/${archive}`);
writeFileSync(`${folder}/entry.js`, 'export { Solver } from "fourfold";');
let Solver;
let solver;
before(async () => {
  ({ Solver } = await import(`${folder}/entry.js`));
  solver = await Solver.create();
});

test("the manual's example prints what its comments say, and lets Node end", () => {
  const [, example] = /```js\n(.*?)```/s.exec(readFileSync(`${ROOT}/docs/javascript.md`, "utf8"));
  const shown = [...example.matchAll(/^console.* \/\/ (.*)/gm)].map((match) => `${match[1]}\n`).join("");
  assert.ok(shown.startsWith("-2\n"));
  assert.equal(run("node", "--input-type=module", "-e", example), shown);
  assert.equal(archive, `fourfold-${solver.info.version}.tgz`);
});

test("the types take right calls and refuse wrong ones", () => {
  writeFileSync(`${folder}/use.ts`, `import { Solver, Analysis } from "fourfold";
    const solver: Solver = await Solver.create({ board: "8x7", connect: 5 });
    const score: number = await solver.solve([4, 4], { timeLimit: 1, signal: new AbortController().signal });
    const analysis: Analysis = await solver.analyse("44", { onProgress: (known) => known.best });
    // @ts-expect-error
    await solver.play("44", { levl: 3 });`);
  run("tsc", "--noEmit", "--strict", "--skipDefaultLibCheck", "--target", "es2022", "--module", "nodenext", "use.ts");
});

test("the scores are the known ones, on every board of the regression files", async () => {
  const plain = await Solver.create({ noBook: true, memory: 32 << 20 });
  assert.equal(plain.info.book_ply, null);
  let count = 0;
  for (const name of readdirSync(`${ROOT}/data/regression`)) {
    const board = /^(\d+x\d+)(-endgame|-midgame)?\.txt/.exec(name)?.[1];
    const rows = readFileSync(`${ROOT}/data/regression/${name}`, "utf8").match(/^\w.*/gm);
    for (const [position, score] of board ? rows.slice(-25).map((row) => row.split(" ")) : []) {
      assert.equal(await plain.solve(position, { board }), Number(score), `${name}: ${position}`);
      count += 1;
    }
  }
  assert.ok(count > 100);
});

test("other lengths of line give the scores of the tool", async () => {
  for (const [board, connect, position] of [["5x4", 3, "1"], ["6x5", 5, "3344"], ["10x7", 3, "1"], ["6x4", 6, "1"]]) {
    const scores = (await solver.analyse(position, { board, connect })).moves.map((move) => move.lower);
    assert.equal([position, ...scores].join(" "), tool("-a", "--board", board, "--connect", connect, "-p", position));
  }
});

test("each book of the package opens", async () => {
  for (const name of readdirSync(`${BUILD}/package/books`)) {
    const own = await Solver.create({ board: name.replace(".book", ""), memory: 16 << 20 });
    assert.notEqual(own.info.book_ply, null, name);
    own.close();
  }
});

test("every spelling gives the same score", async () => {
  const cells = [...FLAT].map((cell) => ".xo".indexOf(cell));
  const drawn = grid("...🟡...", "..🟡🔴🔴..");
  for (const position of ["ddec", [4, 4, 5, 3], FLAT, drawn, Int8Array.from(cells), { board: cells }])
    assert.equal(await solver.solve(position), -2, position);
  assert.equal(await solver.solve([3, 3, 4, 2], { zeroBased: true, weak: true }), -1);
  assert.equal(await solver.solve([]), 1);
});

test("bad input is refused with its cause, and the solver goes on", async () => {
  await assert.rejects(solver.solve("4444444"), /move 7 goes into a full column/);
  await assert.rejects(solver.solve(4453), TypeError);
  await assert.rejects(solver.solve("4", { timeLimt: 1 }), /'time_limt' is not one of/);
  await assert.rejects(solver.solve("4", { timeLimit: "0x10" }), /not a number of seconds/);
  for (const text of ["[".repeat(100000), "PK\x03\x04\n4"]) await assert.rejects(solver.solve(text), /nested|zip/);
  await assert.rejects(solver.solve("", { board: HARD, timeLimit: 0.01 }), /within 0.01 seconds/);
  await assert.rejects(Solver.create({ board: "99x99" }), /not supported/);
  assert.equal(await solver.solve("44"), 1);
});

test("a limit leaves a move, and the mistakes that the bounds prove", async () => {
  assert.equal((await solver.play("", { board: HARD, timeLimit: 0.1 })).basis, "evaluated");
  const { moves } = await solver.review("4455667", { board: HARD, nodeLimit: 20000 });
  assert.deepEqual([moves[3].mistake, moves[3].mistake_at_least], [null, "sooner_loss"]);
});

test("a search without a limit can be cancelled, or closed", async () => {
  const control = new AbortController();
  const searching = solver.analyse("", { board: HARD, signal: control.signal, onProgress: () => control.abort() });
  const next = solver.solve("44");
  await assert.rejects(searching, { name: "AbortError" });
  assert.equal(await next, 1);
  const endless = solver.solve("", { board: HARD });
  solver.close();
  await assert.rejects(endless, /closed/);
  assert.equal(await solver.solve("44"), 1);
});

test("without its books, the page is at most 600 KB compressed", () => {
  const files = readdirSync(`${BUILD}/web`, { recursive: true }).filter((name) => /\.(?!book)/.test(name));
  const bytes = files.reduce((sum, name) => sum + gzipSync(readFileSync(`${BUILD}/web/${name}`)).length, 0);
  assert.ok(files.includes("package/module.wasm") && bytes <= 600000, `${bytes} bytes`);
});
