// What `make test-web` has built, and where.

import { resolve } from "node:path";
import { fileURLToPath } from "node:url";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));
export const BUILD = resolve(ROOT, process.env.FOURFOLD_BUILD ?? "build");

// No test lives to see the empty board of this size solved, and no book is shipped for it.
export const HARD = "9x7";
export const LONG_GAME = "2252576253462244111563365343671351441";
export const FLAT = `${".".repeat(28)}...o.....oxx..`; // 4453

/** A 7x6 board as users draw it, from its lowest rows. */
export const grid = (...rows) => [...Array(6 - rows.length).fill("......."), ...rows].join("\n");
