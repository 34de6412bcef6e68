// The recorded search, indexed so that any moment of it can be shown at once.
// A square is the number row * size + column. A node of the tree is one call of the search.

const byId = (id) => document.getElementById(id);
const data = JSON.parse(byId("data").textContent);
const { size, by, algorithm, isLocal } = data;
const looksAhead = !isLocal && algorithm !== "backtracking";
const isGenetic = algorithm === "genetic";

const rowOf = (square) => Math.floor(square / size);
const columnOf = (square) => square % size;

// Each queen has a line to herself (a row, when the search goes by row), and a choice along it.
const [lineOf, choiceOf] = by === "row" ? [rowOf, columnOf] : [columnOf, rowOf];
const [lineNames, choiceNames] =
  by === "row" ? [data.rowNames, data.columnNames] : [data.columnNames, data.rowNames];
const squareAt = (line, choice) => (by === "row" ? line * size + choice : choice * size + line);
const choiceName = (square) => choiceNames[choiceOf(square)];
function squareName(square) {
  const [row, column] = [data.rowNames[rowOf(square)], data.columnNames[columnOf(square)]];
  return data.isChess ? column + row : `(${row}, ${column})`;
}
const everyLine = [...Array(size).keys()];
const linesWithout = (queens) =>
  everyLine.filter((line) => !queens.some((q) => lineOf(q) === line));
const emptyLines = linesWithout(data.given);

// A local search that starts from a full board may move every queen.
const fixedQueens = isLocal && emptyLines.length === 0 ? [] : data.given;

// Leaves are numbered from the left, and a node spans those from firstLeaf to lastLeaf.
const root = { depth: 0, firstLeaf: 0, lastLeaf: Infinity };
const nodes = [root];
const solutions = [];

// A moment is a step, with what lasts from the steps before it.
const moments = [
  {
    step: { kind: "ready", at: 0 },
    node: root,
    queens: data.given,
    strikes: null, // The latest step that struck out squares, and a link to those before it.
    placed: 0,
    tried: 0,
    struck: 0,
    moved: 0,
    generation: 0,
    restarts: 0,
    fewest: Infinity, // The fewest conflicts that a full board has had.
    found: 0,
  },
];

function placeQueen(now, square) {
  const newest = nodes.at(-1);
  const firstLeaf = newest.firstLeaf + (now.node === newest ? 0 : 1);
  const { node: parent, queens, strikes } = now;
  const before = { queens, strikes };
  now.node = { parent, before, square, depth: parent.depth + 1, firstLeaf, lastLeaf: Infinity };
  now.queens = [...queens, square];
  now.placed = nodes.push(now.node) - 1;
}

function takeBack(now) {
  now.node.lastLeaf = nodes.at(-1).firstLeaf;
  Object.assign(now, now.node.before, { node: now.node.parent });
}

// A step is written as the number of its value for each field, with 0 for none.
function unpack(numbers) {
  const step = {};
  numbers.forEach((number, i) => {
    const [name, values] = data.fields[i];
    if (number) step[name] = values[number];
  });
  return step;
}

const distinctSteps = data.steps.map(unpack);
for (const step of data.order.map((number) => distinctSteps[number])) {
  const now = { ...moments.at(-1), step, index: moments.length };
  const { kind, square } = step;
  if (kind === "place") placeQueen(now, square);
  if (kind === "take back") takeBack(now);
  if (kind === "greedy" || kind === "move")
    now.queens = [...now.queens.filter((queen) => queen !== step.origin), square];
  if (step.queens) now.queens = step.queens;
  if (step.struck) now.strikes = { squares: step.struck, earlier: now.strikes };
  if (step.population) now.bred = step;
  if (step.temperature) now.temperature = step.temperature;
  now.struck += step.struck?.length ?? 0;
  now.tried += ["place", "reject", "move", "refuse"].includes(kind);
  now.moved += kind === "move";
  now.generation += kind === "generation";
  now.restarts += kind === "restart";
  if (isLocal && kind !== "greedy") now.fewest = Math.min(now.fewest, step.conflicts);
  if (kind === "solution") now.found = solutions.push(now);
  moments.push(now);
}
const last = moments.length - 1;
const kinds = new Set(distinctSteps.map(({ kind }) => kind));

// A local search has nothing to show before its first step, and opens on its first full board.
const first = isLocal ? Math.min(last, 1) : 0;
const opening = moments.find(({ step }) => step.kind === "start")?.index ?? first;

// Why there is no step after the last: the search has ended, or only its recording has.
const isUnfinished = data.cut || (data.stopsAtFirst && !isLocal && solutions.length > 0);

const pathTo = (node) => (node ? [...pathTo(node.parent), node] : []);

function struckAt({ strikes }) {
  const squares = [];
  for (let link = strikes; link; link = link.earlier) squares.push(...link.squares);
  return squares;
}

// Each kind of line gives a square the number a * row + b * column. Equal numbers share a line.
function attack(one, other) {
  const [down, across] = [rowOf(one) - rowOf(other), columnOf(one) - columnOf(other)];
  return one !== other && data.attackLines.some(([a, b]) => a * down + b * across === 0);
}

const number = (value) => value.toLocaleString("en");
const counted = (value, noun) => `${number(value)} ${noun}${value === 1 ? "" : "s"}`;

function element(tag, ...children) {
  const made = document.createElement(tag);
  made.append(...children);
  return made;
}
