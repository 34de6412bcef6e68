// The search tree, or a local search's conflicts over time. They are on a canvas, since there can
// be tens of thousands of nodes or steps.

const canvas = byId("tree");

// The canvas, cleared and fitted to its panel, with the few things that are drawn on it.
function freshCanvas() {
  const { clientWidth: width, clientHeight: height } = canvas;
  canvas.width = width * devicePixelRatio;
  canvas.height = height * devicePixelRatio;
  const pen = canvas.getContext("2d");
  pen.scale(devicePixelRatio, devicePixelRatio);
  const style = getComputedStyle(canvas);
  const inks = {};

  // By way of a property, so that a system colour such as Highlight is resolved.
  function colour(name) {
    if (!inks[name]) {
      canvas.style.color = `var(--${name})`;
      inks[name] = style.color;
    }
    return inks[name];
  }

  function write(words, [x, y], ink, fontSize, textAlign) {
    Object.assign(pen, { fillStyle: colour(ink), textAlign, textBaseline: "middle" });
    pen.font = `${fontSize}px ${style.fontFamily}`;
    pen.fillText(words, x, y + 0.06 * fontSize);
    return pen.measureText(words).width;
  }

  function stroke(polylines, ink, lineWidth, dashes = []) {
    Object.assign(pen, { strokeStyle: colour(ink), lineWidth, lineJoin: "round" });
    pen.setLineDash(dashes);
    pen.beginPath();
    for (const points of polylines)
      points.forEach((point, i) => (i ? pen.lineTo(...point) : pen.moveTo(...point)));
    pen.stroke();
  }

  function disc([x, y], ink, radius) {
    pen.fillStyle = colour(ink);
    pen.beginPath();
    pen.arc(x, y, radius, 0, 2 * Math.PI);
    pen.fill();
  }

  const em = parseFloat(style.fontSize);
  const label = (words, point, align, ink = "muted") => write(words, point, ink, 0.72 * em, align);
  return { width, height, em, write, label, stroke, disc };
}

// The tree always fills its panel, so the first few nodes are large and labelled, and then shrink.
function drawTree(index) {
  const moment = moments[index];
  const { width, height, em, write, label, stroke, disc } = freshCanvas();
  const grown = nodes.slice(0, moment.placed + 1);
  const newestLeaf = grown.at(-1).firstLeaf;
  const level = (height - em) / (emptyLines.length + 1);
  const radius = Math.min(0.46 * level, 0.9 * em);
  const gutter = (0.5 * data.lineWord.length + 2) * em;
  const room = width - gutter - 2 * radius;
  const spacing = room / Math.max(newestLeaf + 1, 8);
  const point = ({ firstLeaf, lastLeaf, depth }) => [
    gutter +
      radius +
      (room + spacing * (firstLeaf + Math.min(lastLeaf, newestLeaf) - newestLeaf)) / 2,
    level * (depth + 0.5),
  ];
  const branches = (some) => some.filter((n) => n.parent).map((n) => [point(n.parent), point(n)]);

  function discs(some, fill, ink, radius) {
    for (const node of radius < 1.2 ? [] : some) {
      disc(point(node), fill, node.parent ? radius : radius / 2);
      if (node.parent && radius >= 6)
        write(choiceName(node.square), point(node), ink, 1.35 * radius, "center");
    }
  }

  // Fewest-first fills the lines in no fixed order, so its levels are named for the current path.
  const calls = pathTo(moment.node);
  const lines =
    algorithm === "fewest-first" ? calls.slice(1).map(({ square }) => lineOf(square)) : emptyLines;
  const stride = Math.ceil((0.8 * em) / level);
  lines.forEach((line, depth) => {
    const name = `${data.lineWord} ${lineNames[line]}`;
    if (depth % stride === 0) label(name, [0, level * (depth + 1.5)], "left");
  });
  label("branches, in the order tried →", [(gutter + width) / 2, height - 0.45 * em], "center");

  const small = Math.min(radius, 0.46 * spacing);
  const found = solutions.slice(0, moment.found).map(({ node }) => node);
  const pathInk = moment.step.kind === "solution" ? "good" : "accent";
  const between = (least, value, most) => Math.min(Math.max(value, least), most);
  stroke(branches(grown), "branch", between(0.7, spacing / 8, em / 10));
  stroke(branches([...new Set(found.flatMap(pathTo))]), "good", between(1, spacing / 4, em / 6));
  stroke(branches(calls), pathInk, em / 5);
  discs(grown, "branch", "on-branch", small);
  discs(found, "good", "panel", Math.max(small, em / 5));
  discs(calls, pathInk, "panel", radius);
}

const highest = (valueAt) => moments.reduce((top, m) => Math.max(top, valueAt(m) ?? 0), 0);
const mostConflicts = Math.ceil(highest(({ step }) => Math.max(step.mean ?? 1, step.conflicts ?? 1)));
const hottest = highest(({ temperature }) => temperature);

// Conflicts are read on the left. The temperature has an axis of its own, on the right.
function drawProgress(index) {
  const { width, height, em, label, stroke, disc } = freshCanvas();
  const [left, right] = [2 * em, width - (hottest ? 2.4 : 0.6) * em];
  const [top, bottom] = [1.6 * em, height - 1.2 * em];
  // A board that is still being filled has few conflicts, which would read as a good result.
  const past = moments.slice(1, index + 1).filter(({ step }) => step.kind !== "greedy");
  const timeOf = (moment) => (isGenetic ? moment.generation : moment.index);
  const now = moments[index];
  const span = Math.max(timeOf(now) ?? 0, 10);
  const xAt = (moment) => left + ((right - left) * timeOf(moment)) / span;
  const curve = (valueAt, most) =>
    past.map((moment) => [xAt(moment), bottom - ((bottom - top) * valueAt(moment)) / most]);
  const upright = (x) => [
    [x, top],
    [x, bottom],
  ];

  function axis(x, side, most, ink) {
    const [beside, align] = [x + (side * em) / 3, side > 0 ? "left" : "right"];
    stroke([upright(x)], "branch", 1);
    label(number(most), [beside, top], align, ink);
    label(0, [beside, bottom], align, ink);
  }

  let keyAt = 0;
  const key = (words, ink) => (keyAt += em + label(words, [keyAt, em / 2], "left", ink));
  const dashes = [em / 4, em / 6];

  axis(left, -1, mostConflicts, "accent");
  stroke([[upright(left)[1], upright(right)[1]]], "branch", 1);
  const under = bottom + 0.7 * em;
  label(0, [left, under], "left");
  label(isGenetic ? "generation" : "step", [(left + right) / 2, under], "center");
  label(number(span), [right, under], "right");
  if (!past.length) return;

  key(`━ ${isGenetic ? "conflicts of the fittest" : "conflicts"}: ${now.step.conflicts}`, "accent");
  if (kinds.has("restart")) {
    const restarts = past.filter(({ step }) => step.kind === "restart");
    stroke(restarts.map(xAt).map(upright), "bad", now.restarts > 30 ? 0.4 : 1, dashes);
    key(`┆ restarts: ${number(now.restarts)}`, "bad");
  }
  const conflicts = curve(({ step }) => step.conflicts, mostConflicts);
  stroke([conflicts], "accent", index > 300 ? 1 : em / 8);
  if (isGenetic) {
    stroke([curve(({ bred }) => bred.mean, mostConflicts)], "bad", em / 10, dashes);
    key(`┅ mean: ${now.bred.mean.toFixed(1)}`, "bad");
  }
  if (hottest) {
    axis(right, 1, hottest, "bad");
    stroke([curve(({ temperature }) => temperature, hottest)], "bad", em / 10, dashes);
    label(`┅ temperature: ${now.temperature.toFixed(3)}`, [width, em / 2], "right", "bad");
  }
  disc(conflicts.at(-1), "accent", em / 4);
}

function drawChart(index) {
  if (canvas.clientHeight) (isLocal ? drawProgress : drawTree)(index);
}
