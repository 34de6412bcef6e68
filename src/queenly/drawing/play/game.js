// One puzzle in play: its marks, what they break, and what is kept over a reload.
// A square is the number row * size + column. The rules come as lines, each for one queen at most.

const DATA = JSON.parse(document.getElementById("data").textContent);
const [EMPTY, STRUCK, QUEEN] = [".", "x", "Q"];

// The browser's storage, which may refuse to be read or written.
const storage = {
  isRefused: false,
  read(key) {
    try {
      return JSON.parse(localStorage.getItem(`queenly ${key}`));
    } catch {
      return null;
    }
  },
  write(key, value) {
    try {
      localStorage.setItem(`queenly ${key}`, JSON.stringify(value));
    } catch {
      this.isRefused = true;
    }
  },
};

class Game {
  constructor(puzzle) {
    this.puzzle = puzzle;
    this.squares = [...Array(puzzle.size ** 2).keys()];
    this.fixed = new Set([...puzzle.given, ...puzzle.blocked]);
    this.lines = puzzle.lines.flatMap((index) => {
      const { squares, names, clash } = DATA.lines[index];
      return squares.map((squares, at) => ({ squares, name: names?.[at], clash }));
    });
    this.start = this.squares.map(() => EMPTY);
    for (const square of puzzle.blocked) this.start[square] = STRUCK;
    for (const square of puzzle.given) this.start[square] = QUEEN;
    this.reset();
    this.load();
  }

  // Take up the progress that the browser has kept. Returns whether that changed any mark.
  load() {
    const [kept, before] = [storage.read(this.puzzle.key), this.marks.join("")];
    if (storage.isRefused || kept?.marks?.length !== before.length) return false;
    Object.assign(this, { marks: [...kept.marks], seconds: kept.seconds, hints: kept.hints });
    return kept.marks !== before;
  }

  reset() {
    Object.assign(this, { marks: [...this.start], history: [], seconds: 0, hints: [] });
  }

  save() {
    const { marks, seconds, hints, isSolved } = this;
    storage.write(this.puzzle.key, { marks: marks.join(""), seconds, hints, isSolved });
  }

  // Call this before a change that one Undo should take back.
  remember() {
    this.history.push([...this.marks]);
  }

  undo() {
    this.marks = this.history.pop() ?? this.marks;
  }

  marked(mark) {
    return this.squares.filter((square) => this.marks[square] === mark);
  }

  queensOn(line) {
    return line.squares.filter((square) => this.marks[square] === QUEEN);
  }

  // The squares with no queen that share a line with one.
  get attacked() {
    const taken = this.lines.filter((line) => this.queensOn(line).length > 0);
    const squares = taken.flatMap((line) => line.squares);
    return new Set(squares.filter((square) => this.marks[square] !== QUEEN));
  }

  get crowdedLines() {
    return this.lines.filter((line) => this.queensOn(line).length > 1);
  }

  get isUntouched() {
    return this.marks.every((mark, square) => mark === this.start[square]);
  }

  get isSolved() {
    return this.marked(QUEEN).length === this.puzzle.size && this.crowdedLines.length === 0;
  }

  nameOf(square) {
    const { size } = this.puzzle;
    return `row ${Math.floor(square / size) + 1}, column ${(square % size) + 1}`;
  }
}
