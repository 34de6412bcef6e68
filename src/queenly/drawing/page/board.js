// The board, in SVG. A square is one unit wide.

const everySquare = [...Array(size * size).keys()];
const blocked = new Set(data.blocked);

const xOf = (square) => columnOf(square) + 0.5;
const yOf = (square) => (data.origin === "lower" ? size - 1 - rowOf(square) : rowOf(square)) + 0.5;
const at = (square) => `${xOf(square)} ${yOf(square)}`;

const BOX = "m-.5 -.5h1v1h-1z";
const RING = "m-.45 -.45h.9v.9h-.9z";
const CROSS = "m-.22 -.22l.44 .44m0 -.44l-.44 .44";
const SMALL_CROSS = "m-.13 -.13l.26 .26m0 -.26l-.26 .26";
const DOT = "h0";

const LEGIBLE = 9; // The height, in pixels, below which no number is written on the board.
const SHADES = 6;

// These follow the board's size on the screen. Fonts and the margin are measured in squares.
let labelFont, margin, costsAreWritten, talliesAreWritten;
const mostCost = distinctSteps.reduce((most, { costs = [] }) => Math.max(most, ...costs), 0);
const costFont = mostCost > 99 ? 0.44 : 0.54;

const path = (name, outline) => `<path class="${name}" d="${outline}"/>`;
const stamp = (name, outline, squares) =>
  path(name, squares.map((square) => `M${at(square)}${outline}`).join(""));
const joins = (name, pairs) => path(name, pairs.map(([a, b]) => `M${at(a)}L${at(b)}`).join(""));
const text = (name, x, y, font, words) =>
  `<text class="${name}" x="${x}" y="${y}" font-size="${font}">${words}</text>`;
const queenShape = (name, square) =>
  `<g transform="translate(${at(square)})"><use class="${name}" href="#queen"/></g>`;

function lineOutline(name, line) {
  const ends = [squareAt(line, 0), squareAt(line, size - 1)];
  const [x, y] = [xOf, yOf].map((along) => Math.min(...ends.map(along)) - 0.46);
  const [width, height] = by === "row" ? [size - 0.08, 0.92] : [0.92, size - 0.08];
  return `<rect class="${name}" x="${x}" y="${y}" width="${width}" height="${height}"/>`;
}

function drawSquares() {
  const { width, height } = byId("board").getBoundingClientRect();
  const pixels = Math.max(Math.min(width, height), 100);
  const labelPixels = Math.max(pixels / 28, LEGIBLE + 1);
  const squarePixels = (pixels - (looksAhead ? 3.2 : 1.9) * labelPixels) / size;
  const fitsEvery = squarePixels >= LEGIBLE * (size > 10 ? 1.8 : 1);
  const stride = fitsEvery ? 1 : squarePixels > 3.5 ? 5 : 10;
  labelFont = Math.min(labelPixels / squarePixels, (size > 10 ? 0.6 : 0.7) * stride);
  margin = 1.6 * labelFont;
  costsAreWritten = costFont * squarePixels >= LEGIBLE;
  talliesAreWritten = fitsEvery;
  byId("legend").dataset.numbers = looksAhead ? talliesAreWritten : costsAreWritten;

  const isNamed = (line) => line % stride === 0;
  const isDark = (square) => (xOf(square) + size - yOf(square)) % 2 === 1;
  const label = (x, y, name) => text("label", x, y, labelFont, name);
  const side = size + margin + (looksAhead ? margin : size / 100);
  byId("board").setAttribute("viewBox", `${-margin} ${-margin} ${side} ${side}`);
  byId("squares").innerHTML = [
    `<rect class="light" width="${size}" height="${size}"/>`,
    `<g id="chequer">${stamp("dark", BOX, everySquare.filter(isDark))}</g>`,
    stamp("blocked", BOX, data.blocked),
    stamp("blocked-cross", CROSS, data.blocked),
    `<rect class="frame" width="${size}" height="${size}"/>`,
    ...everyLine.filter(isNamed).map((c) => label(xOf(c), -margin / 2, data.columnNames[c])),
    ...everyLine.filter(isNamed).map((r) => label(-margin / 2, yOf(r * size), data.rowNames[r])),
  ].join("");
}

function attackMarks({ queens, step }) {
  const isAttacked = (square) =>
    !blocked.has(square) && queens.some((queen) => attack(queen, square));
  const parts = [
    stamp("attacked", DOT, step.kind === "solution" ? [] : everySquare.filter(isAttacked)),
  ];
  if (step.attacker !== undefined) parts.push(joins("attack", [[step.attacker, step.square]]));
  return parts;
}

// The squares struck out, the lines in question, and beside each empty line how many it has left.
function strikeMarks(moment) {
  const { kind, struck = [], lines = [] } = moment.step;
  const empty = linesWithout(moment.queens);
  const gone = new Set(struckAt(moment).filter((square) => empty.includes(lineOf(square))));
  const isLeft = (square) => !gone.has(square) && !blocked.has(square);
  const tally = (line) => {
    const left = everyLine.filter((choice) => isLeft(squareAt(line, choice))).length;
    const [first, edge] = [squareAt(line, 0), size + margin / 2];
    const [x, y] = by === "row" ? [edge, yOf(first)] : [xOf(first), edge];
    if (talliesAreWritten) return text(left ? "left" : "left none", x, y, labelFont, left);
    const length = 0.9 * margin * (left ? Math.sqrt(left / size) : 1);
    const bar = by === "row" ? `M${size + 0.2} ${y}h${length}` : `M${x} ${size + 0.2}v${length}`;
    return path(left ? "left-bar" : "left-bar none", bar);
  };
  return [
    stamp("just-struck", BOX, struck),
    stamp("struck", SMALL_CROSS, [...gone]),
    ...lines.map((line, i) =>
      lineOutline(i ? "other-line" : kind === "dead end" ? "bare-line" : "this-line", line),
    ),
    ...empty.map(tally),
  ];
}

// Costs that are too small to read are shades: the more conflicts, the darker.
function costShades(weighed, costs) {
  const [least, most] = [Math.min(...costs), Math.max(...costs)];
  const shades = Array.from({ length: SHADES }, () => []);
  const shadeOf = (cost) => Math.round(((SHADES - 1) * (cost - least)) / (most - least || 1));
  weighed.forEach((square, i) => shades[shadeOf(costs[i])].push(square));
  return shades.map((squares, shade) => stamp(`shade-${shade}`, BOX, squares));
}

function moveMarks({ queens, step: { kind, origin, square, weighed = [], costs = [] } }) {
  const least = Math.min(...costs);
  const best = weighed.filter((_, i) => costs[i] === least);
  const conflictsOf = (a) => queens.filter((b) => a < b && attack(a, b)).map((b) => [a, b]);
  return [
    ...(costsAreWritten ? [] : costShades(weighed, costs)),
    stamp("best", costsAreWritten ? RING : BOX, best),
    joins(costs.length > size ? "conflict faint" : "conflict", queens.flatMap(conflictsOf)),
    origin === undefined ? "" : joins(`journey ${kind}`, [[origin, square]]),
  ];
}

// Where a queen stands, her cost is written over her.
function costLabels({ queens, step: { weighed = [], costs = [] } }) {
  const least = Math.min(...costs);
  return weighed.map((square, i) => {
    const name = `cost ${costs[i] === least ? "least" : ""} ${queens.includes(square) ? "own" : ""}`;
    return text(name, xOf(square), yOf(square), costFont, costs[i]);
  });
}

function drawPieces(moment) {
  const { kind, square, origin } = moment.step;
  const here = square === undefined ? [] : [square];
  const arrives = ["place", "move", "greedy"].includes(kind);
  const isRefused = kind === "reject" || kind === "refuse";
  const vacated = { "take back": square, "move": origin }[kind];
  const marks = isLocal ? moveMarks : looksAhead ? strikeMarks : attackMarks;
  const parts = [
    stamp("solved", BOX, kind === "solution" ? moment.queens : []),
    stamp("given", BOX, fixedQueens),
    stamp("chosen", BOX, arrives ? here : []),
    ...marks(moment),
    ...moment.queens.map((q) =>
      queenShape(arrives && q === square ? "queen arriving" : "queen", q),
    ),
    stamp("rejected", BOX, isRefused ? here : []),
    stamp("cross", CROSS, isRefused ? here : []),
    vacated === undefined ? "" : queenShape("leaving", vacated),
    stamp("current-square", RING, here),
    ...(costsAreWritten ? costLabels(moment) : []),
  ];
  byId("pieces").innerHTML = parts.join("");
}

// A given queen has a frame round her gold square, so that she stands out without colour too.
function thumbnail(queens) {
  const found = queens.filter((queen) => !fixedQueens.includes(queen));
  const parts = [
    `<rect class="light" width="${size}" height="${size}"/><use href="#chequer" opacity=".6"/>`,
    stamp("blocked", BOX, data.blocked),
    stamp("given", BOX, fixedQueens),
    stamp("given-frame", RING, fixedQueens),
    stamp("queen-dot small", DOT, fixedQueens),
    stamp("queen-dot", DOT, found),
  ];
  return `<svg viewBox="0 0 ${size} ${size}" aria-hidden="true">${parts.join("")}</svg>`;
}
