// The positions that have been tried, as a tree. Columns count from 1.

const DIRECTIONS = [[0, 1], [1, 0], [1, 1], [1, -1]];

export class Position {
  /**
   * @param {string} board Such as 7x6.
   * @param {string | null} cells From the top row down, each of them . or x or o; null if empty.
   * @param {Position | null} parent
   * @param {number} column The move that led here.
   */
  constructor(board, cells = null, parent = null, column = 0) {
    const [width, height] = board.split("x").map(Number);
    this.board = board;
    this.width = width;
    this.height = height;
    this.cells = cells ?? ".".repeat(width * height);
    this.stones = this.cells.replaceAll(".", "").length;
    this.parent = parent;
    this.column = column;
    /** @type {Position[]} */
    this.children = [];
    /** @type {Position | null} Where Redo leads. */
    this.next = null;
  }

  get isFirstToMove() { return this.stones % 2 === 0; }

  get isOver() { return this.stones === this.cells.length || this.winningCells().length > 0; }

  /** @returns {Position[]} From the root to this one. */
  path() { return [...(this.parent?.path() ?? []), this]; }

  /** @returns {Position} Where Redo ends. */
  end() { return this.next?.end() ?? this; }

  /** @returns {string} The moves from the root. */
  moves() {
    const columns = this.path().slice(1).map((step) => step.column);
    return columns.map((column) => (this.width > 9 ? `${column},` : column)).join("");
  }

  /** @returns {Record<string, string>} The parameters that name it to the server. */
  request() {
    return { board: this.board, pos: this.path()[0].stones === 0 ? this.moves() : this.cells };
  }

  /** @param {number} column */
  canPlay(column) {
    return column >= 1 && column <= this.width && this.cells[column - 1] === "." && !this.isOver;
  }

  /**
   * Adds the move to the tree, unless it is there.
   * @param {number} column
   * @returns {Position}
   */
  after(column) {
    const known = this.children.find((child) => child.column === column);
    if (known) return known;
    const cells = [...this.cells];
    let cell = column - 1;
    while (cells[cell + this.width] === ".") cell += this.width;
    cells[cell] = this.isFirstToMove ? "x" : "o";
    const child = new Position(this.board, cells.join(""), this, column);
    this.children.push(child);
    return child;
  }

  /** @returns {number[]} The cells of all completed lines. */
  winningCells() {
    return [...this.cells].flatMap((stone, cell) => DIRECTIONS.flatMap(([down, right]) => {
      const lastColumn = (cell % this.width) + 3 * right;
      if (stone === "." || lastColumn < 0 || lastColumn >= this.width) return [];
      const line = [0, 1, 2, 3].map((step) => cell + step * (down * this.width + right));
      return line.every((other) => this.cells[other] === stone) ? line : [];
    }));
  }
}
