// A score is for the side to move: above 0 it wins, and the higher the sooner. Columns count from 1.

/** Moves such as "4453" or [4, 4, 5, 3], a drawn board, an array of cells, or any other spelling that `solve` reads. */
export type Position = string | ArrayLike<unknown> | object;

export interface Game {
  /** Columns by rows, such as "8x7". */ board?: string;
  /** How many discs in a row win, from 3 to 6. */ connect?: number;
}

/** The game is 7x6 with four in a row, unless these or a call's options say otherwise. */
export interface Settings extends Game {
  /** In bytes. The solver's own game gets half, and each of two others a quarter. Default: 256 MiB. */ memory?: number;
  /** Search without the books that come with the package. */ noBook?: boolean;
}

export interface Options extends Game {
  /** Moves to play after the position. */ then?: number[];
  /** The position's own columns count from 0. */ zeroBased?: boolean;
  /** Whose array the position is, such as "kaggle". `info.layouts` has the names. */ layout?: string;
  /** The side to move: 1 for x, 1 or red, and 2 for o, 2 or yellow. */ toMove?: 1 | 2;
}

export interface Limits extends Options {
  /** Seconds for a position. By default there is no limit. */ timeLimit?: number;
  /** Stops the search, and rejects the promise. */ signal?: AbortSignal;
}

/** Proven bounds, which are equal if the score is exact. What they leave open is null. */
export interface Score { lower: number; upper: number; outcome: "win" | "draw" | "loss" | null; plies_left: number | null }
export interface Finding extends Score { source: "rules" | "book" | "search" | "limit" | "pending" }

export interface Analysis {
  done: boolean;
  seconds: number;
  score: Finding;
  /** For each column, and for the player who chooses it; null if it cannot be played. */ moves: (Finding | null)[];
  /** A column that is proven best. */ best: number | null;
  /** The best line, to the end of the game. */ pv: number[] | null;
}

export interface Choice { column: number; basis: "proven" | "evaluated" | "random" }

export type Mistake = "none" | "slower_win" | "sooner_loss" | "win_to_draw" | "draw_to_loss" | "win_to_loss";

/** Both scores are for the player who moved. What a limit left unknown is null. */
export interface ReviewedMove {
  column: number;
  before: Score;
  after: Score;
  best: number | null;
  mistake: Mistake | null;
  /** What the bounds prove, even where `mistake` is null. */ mistake_at_least: Mistake;
  /** It is proven to have changed the outcome. */ blunder: boolean;
}
export interface Review { start: Score; moves: ReviewedMove[] }

export interface Reading extends Required<Game> {
  /** Row by row from the top left: x for the first player, o for the second, or a dot. */ cells: string;
  /** Which of the given colours is the first player, numbered as in `toMove`. */ began: 1 | 2;
  /** The first or the second player. */ winner: 1 | 2 | null;
  /** Places in `cells`. */ winning_cells: number[];
  playable: number[];
  /** Null if it was given as a board. */ moves: number[] | null;
  /** How it was read, if that had to be worked out. */ note: string;
}

export interface Info extends Required<Game> { version: string; book_ply: number | null; top_level: number; layouts: string[] }

/** It works on a thread of its own, on one call at a time. */
export interface Solver {
  readonly info: Info;
  /** The exact score, or with `weak` only 1, 0 or -1. Rejects if the time runs out. */
  solve(position: Position, options?: Limits & { weak?: boolean }): Promise<number>;
  /** The score of each column. `onProgress` is told a few times a second what is proven so far. */
  analyse(position: Position, options?: Limits & { onProgress?: (known: Analysis) => void }): Promise<Analysis>;
  /** A move at a level from 0, which is random, to 10, which is perfect and the default. `weak` keeps only the outcome. */
  play(position: Position, options?: Limits & { level?: number; seed?: number; weak?: boolean }): Promise<Choice>;
  /** The mistakes of a game, which must be given as moves. */
  review(moves: Position, options?: Limits & { nodeLimit?: number }): Promise<Review>;
  /** What is on the board, with no search. */
  read(position: Position, options?: Options): Promise<Reading>;
  /** Frees the memory, and rejects the calls under way. A later call starts afresh. */
  close(): void;
}
export declare const Solver: { create(settings?: Settings): Promise<Solver> };
