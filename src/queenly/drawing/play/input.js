// Fingers, the mouse and the keyboard. This script comes last, and starts the page.

const WOBBLE = 8; // A tap may slide so many pixels, even onto the next square.
let stroke = null; // The press in progress.
let lastRelease = -Infinity;

function squareAt(x, y) {
  const { size } = game.puzzle;
  const box = board.getBoundingClientRect();
  const [row, column] = [(y - box.top) / box.height, (x - box.left) / box.width];
  const isInside = row >= 0 && row < 1 && column >= 0 && column < 1;
  return isInside ? Math.floor(row * size) * size + Math.floor(column * size) : null;
}

// A quick drag is reported only here and there, so fill in the squares between.
function squaresBetween([x0, y0], [x1, y1]) {
  const steps = Math.ceil(Math.hypot(x1 - x0, y1 - y0) / 4) || 1;
  const along = (_, step) => squareAt(x0 + ((x1 - x0) * step) / steps, y0 + ((y1 - y0) * step) / steps);
  const squares = Array.from({ length: steps + 1 }, along);
  return [...new Set(squares)].filter((square) => square !== null);
}

board.addEventListener("pointerdown", (event) => {
  const point = [event.clientX, event.clientY];
  const square = squareAt(...point);
  stroke = null; // A second finger means a pinch.
  if (!event.isPrimary || square === null) return;
  board.classList.remove("by-keys");
  focusSquare(square);
  if (event.button === 2) toggle(square, QUEEN);
  if (event.button !== 0) return;
  const clears = game.marks[square] === STRUCK && !game.fixed.has(square);
  stroke = { square, point, clears, isDrag: false, hasChanged: false };
});

addEventListener("pointermove", (event) => {
  if (!stroke || !event.isPrimary) return;
  const point = [event.clientX, event.clientY];
  const distance = Math.hypot(point[0] - stroke.point[0], point[1] - stroke.point[1]);
  stroke.isDrag ||= distance > WOBBLE && squareAt(...point) !== stroke.square;
  if (!stroke.isDrag) return;
  const [from, to] = stroke.clears ? [STRUCK, EMPTY] : [EMPTY, STRUCK];
  const squares = squaresBetween(stroke.point, point).filter((at) => game.marks[at] === from);
  if (setMarks(squares, to, stroke.hasChanged)) stroke.hasChanged = true;
  stroke.point = point;
});

addEventListener("pointerup", (event) => {
  if (stroke && !stroke.isDrag) tap(stroke.square);
  if (stroke) lastRelease = event.timeStamp;
  stroke = null;
});
addEventListener("pointercancel", () => (stroke = null));
board.addEventListener("contextmenu", (event) => event.preventDefault());

// A screen reader or a voice command clicks with no press before it.
board.addEventListener("click", (event) => {
  const square = cells.indexOf(event.target);
  const followsPress = event.timeStamp - lastRelease < 1000;
  lastRelease = -Infinity;
  if (square >= 0 && !followsPress) tap(square);
});

board.addEventListener("keydown", (event) => {
  const { size } = game.puzzle;
  const square = cells.indexOf(event.target);
  if (square < 0 || event.ctrlKey || event.metaKey || event.altKey) return;
  const [row, column] = [Math.floor(square / size), square % size];
  const within = (line) => Math.max(0, Math.min(size - 1, line));
  const go = (row, column) => () => focusSquare(within(row) * size + within(column));
  const moves = {
    ArrowUp: go(row - 1, column),
    ArrowDown: go(row + 1, column),
    ArrowLeft: go(row, column - 1),
    ArrowRight: go(row, column + 1),
    Home: go(row, 0),
    End: go(row, size),
    PageUp: go(0, column),
    PageDown: go(size, column),
  };
  const actions = {
    " ": () => tap(square),
    enter: () => tap(square),
    x: () => toggle(square, STRUCK),
    q: () => toggle(square, QUEEN),
    delete: () => setMarks([square], EMPTY),
    backspace: () => setMarks([square], EMPTY),
    h: askHint,
    u: undo,
    n: () => show(current + 1),
    p: () => show(current - 1),
  };
  const [move, action] = [moves[event.key], actions[event.key.toLowerCase()]];
  if (move || action) event.preventDefault();
  if (move) move();
  if (action && !event.repeat) action();
});

// The square in focus is framed only for those who use the keys.
addEventListener("keydown", () => board.classList.add("by-keys"), { capture: true });
addEventListener("keydown", (event) => {
  if ((event.ctrlKey || event.metaKey) && event.key.toLowerCase() === "z" && !event.shiftKey) undo();
  if (event.key === "Escape" && hint) closeHint();
});

byId("undo").onclick = undo;
byId("restart").onclick = restart;
byId("hint").onclick = askHint;
byId("previous").onclick = () => show(current - 1);
byId("next").onclick = () => show(current + 1);
byId("choice").onchange = (event) => show(Number(event.target.value));
byId("onward").onclick = () => {
  show(nextUnsolved());
  focusSquare(0);
};
byId("automatic").onchange = (event) => {
  storage.write("strikes attacked squares", event.target.checked);
  update();
};

byId("automatic").checked = storage.read("strikes attacked squares") === true;
byId("choice").append(...DATA.puzzles.map((_, index) => new Option(puzzleName(index), index)));
document.querySelector("nav").hidden = DATA.puzzles.length === 1;
show(storage.read(DATA.key) ?? 0);
addEventListener("storage", catchUp);
setInterval(tick, 1000);
