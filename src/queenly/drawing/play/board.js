// Draws a game's board, and names each square for a screen reader.

const byId = (id) => document.getElementById(id);
const board = byId("board");
const MARK_NAMES = { [EMPTY]: "empty", [STRUCK]: "struck", [QUEEN]: "queen" };
const SPOKEN = { given: "given queen", struck: "struck out" };
let cells = [];

function element(tag, text = "", attributes = {}) {
  const made = Object.assign(document.createElement(tag), { textContent: text });
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  return made;
}

function buildBoard({ puzzle, squares }) {
  const { size, fills, areas, lettered } = puzzle;
  const numbers = squares.slice(0, size).map((line) => line + 1);
  cells = squares.map((square) => {
    const cell = element("div", "", { role: "gridcell", class: "square", tabindex: -1 });
    cell.style.cssText = `--fill: ${fills[areas[square]]}; --column: ${square % size}`;
    cell.innerHTML = `<svg viewBox="-.5 -.5 1 1" aria-hidden="true">
      <use class="queen" href="#queen"/><use class="cross" href="#cross"/></svg>`;
    if (lettered?.includes(square)) cell.append(element("b", areas[square], { "aria-hidden": true }));
    return cell;
  });
  cells[0].tabIndex = 0;
  const rows = numbers.map(() => element("div", "", { role: "row" }));
  rows.forEach((row, index) => row.append(...cells.slice(index * size, (index + 1) * size)));
  board.replaceChildren(...rows);
  board.setAttribute("aria-label", `Board, ${size} by ${size}`);
  for (const id of ["row-names", "column-names"]) {
    byId(id).replaceChildren(...numbers.map((number) => element("span", number)));
  }
  byId("stage").style.setProperty("--size", size);
  byId("ruling").setAttribute("viewBox", `0 0 ${size} ${size}`);
  byId("seams").setAttribute("d", rows.map((_, at) => `M0 ${at}H${size}M${at} 0V${size}`).join(""));
  byId("borders").setAttribute("d", `M0 0H${size}V${size}H0Z${regionBorders(puzzle)}`);
  endCelebration();
}

function regionBorders({ size, areas, lettered }) {
  if (!lettered) return "";
  const edges = [...areas].map((area, square) => {
    const [x, y] = [square % size, Math.floor(square / size)];
    const left = x > 0 && area !== areas[square - 1] ? `M${x} ${y}v1` : "";
    return left + (y > 0 && area !== areas[square - size] ? `M${x} ${y}h1` : "");
  });
  return edges.join("");
}

// `attacked` holds the squares to strike for the player, and `broken` the lines to stripe.
function paintBoard(game, attacked, broken, hint) {
  const { areas, lettered } = game.puzzle;
  const striped = new Set(broken.flatMap((line) => line.squares));
  const targets = new Set(hint ? leftToDo(game, hint) : []);
  const reasons = new Set(hint?.reasons);
  cells.forEach((cell, square) => {
    const mark = game.marks[square];
    let shows = mark === EMPTY && attacked.has(square) ? "attacked" : MARK_NAMES[mark];
    if (game.fixed.has(square)) shows = mark === QUEEN ? "given" : "blocked";
    const isClashing = mark === QUEEN && striped.has(square);
    cell.dataset.shows = shows;
    cell.dataset.wants = targets.has(square) ? MARK_NAMES[hint.wants] : "";
    cell.classList.toggle("broken", striped.has(square));
    cell.classList.toggle("clashing", isClashing);
    cell.classList.toggle("target", targets.has(square));
    cell.classList.toggle("reason", reasons.has(square));
    const words = [
      SPOKEN[shows] ?? shows,
      isClashing && "breaks a rule",
      game.nameOf(square),
      lettered && `region ${areas[square]}`,
      targets.has(square) ? "the hint's square" : reasons.has(square) && "the hint's reason",
    ];
    cell.setAttribute("aria-label", words.filter(Boolean).join(", "));
  });
  board.classList.toggle("hinting", Boolean(hint));
  board.classList.toggle("solved", game.isSolved);
}

// The Tab key stops at one square: the one that was last used.
function focusSquare(square) {
  board.querySelector('[tabindex="0"]').tabIndex = -1;
  cells[square].tabIndex = 0;
  cells[square].focus({ preventScroll: !board.classList.contains("by-keys") });
}

function celebrate() {
  const between = (least, most) => least + Math.random() * (most - least);
  const scraps = Array.from({ length: 70 }, () => {
    const scrap = element("i");
    scrap.style.cssText = `left: ${between(0, 100)}%; background: hsl(${between(0, 360)} 90% 52%);
      --drift: ${between(-60, 60)}px; --time: ${between(1.2, 2.2)}s; --delay: ${between(0, 0.9)}s`;
    return scrap;
  });
  byId("confetti").replaceChildren(...scraps);
  board.classList.add("celebrating");
}

function endCelebration() {
  byId("confetti").replaceChildren();
  board.classList.remove("celebrating");
}
