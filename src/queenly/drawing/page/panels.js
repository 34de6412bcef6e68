// The panels that are lists: the source and the search's state. On a small screen, also their tabs.

// Scrolls a list, and nothing around it, as little as brings the item into view.
function reveal(item) {
  const list = item.parentElement;
  if (!list.clientHeight) return; // Its panel is behind another tab.
  const slack = Math.min(2 * item.offsetHeight, (list.clientHeight - item.offsetHeight) / 2);
  const lowest = item.offsetTop + item.offsetHeight + slack - list.clientHeight;
  list.scrollTop = Math.min(Math.max(list.scrollTop, lowest), item.offsetTop - slack);
}

function showSource({ step }) {
  byId("source").querySelector(".current")?.classList.remove("current");
  byId("source").children[step.at].className = "current";
  reveal(byId("source").children[step.at]);
}

// The recursion's argument. One that is too long for its room loses its spaces, and then keeps
// only the choices up to the newest.
function tuple(queens, room) {
  const choices = Array(data.hasGaps ? size : queens.length).fill("_");
  for (const queen of queens) choices[lineOf(queen)] = choiceName(queen);
  const isRoot = queens.length === data.given.length;
  const newest = isRoot ? (emptyLines[0] ?? size) : lineOf(queens.at(-1));
  let [start, end, comma] = [0, choices.length, ", "];
  const written = () => {
    const [before, after] = [start > 0, end < choices.length].map((isCut) => (isCut ? ["…"] : []));
    const shown = [...before, ...choices.slice(start, end), ...after];
    return `(${shown.join(comma)}${shown.length === 1 ? "," : ""})`;
  };
  if (written().length > room) comma = ",";
  while (written().length > room && end - start > 1) end > newest + 1 ? end-- : start++;
  return written();
}

let stackLetters; // How many letters fit on a line of the call stack.

function measureStack() {
  const probe = row("0".repeat(10), "");
  byId("stack").replaceChildren(probe);
  stackLetters = Math.floor((10 * (probe.clientWidth - 24)) / probe.firstChild.offsetWidth) || 80;
}

const row = (left, right) => element("li", element("span", left), element("small", right));

function showStack({ step, node, queens }) {
  const calls = pathTo(node);
  // A search that looks ahead makes its next call only once the queen has struck.
  const isCalling = !looksAhead || ["ready", "choose", "take back", "solution"].includes(step.kind);
  const current = ["reject", "take back"].includes(step.kind) ? step.square : undefined;
  const frames = calls.slice(0, isCalling || !node.parent ? undefined : -1).map((_, depth) => {
    const trying = calls[depth + 1]?.square ?? current;
    if (!looksAhead) {
      const name = by === "row" ? "column" : "row";
      const local = trying === undefined ? "" : `${name} = ${choiceName(trying)}`;
      const room = stackLetters - `complete(${size}, ) ${local}`.length;
      const placed = tuple(queens.slice(0, data.given.length + depth), room);
      const isCramped = placed.length > room && local;
      return row(`complete(${size}, ${placed})`, isCramped ? `→ ${choiceName(trying)}` : local);
    }
    const call = `search(${emptyLines.length - depth} left)`;
    return row(call, trying === undefined ? "" : squareName(trying));
  });
  frames.at(-1).className = "current";
  byId("stack").replaceChildren(...frames);
  reveal(frames.at(-1));
}

function showFacts({ step: { conflicts = 0, chance }, temperature, fewest }) {
  const rows = [row("conflicts", conflicts)];
  if (fewest < Infinity) rows.push(row("fewest so far", fewest));
  if (temperature) {
    const gauge = Object.assign(element("meter"), { max: hottest, value: temperature });
    gauge.ariaLabel = "Temperature";
    rows.push(row("temperature", temperature.toFixed(3)), element("li", gauge));
    rows.push(row("chance of this move", chance ?? "no move"));
  }
  byId("stack").replaceChildren(...(data.fault ? [] : rows));
}

function showPopulation({ bred }) {
  const individual = (queens, i) => `<li>${thumbnail(queens)}${bred.fitness[i]}</li>`;
  byId("stack").innerHTML = bred?.population.map(individual).join("") ?? "";
}

const showState = isGenetic ? showPopulation : isLocal ? showFacts : showStack;

function writeSource() {
  const KEYWORD = /\b(def|if|elif|else|not|and|for|while|in|yield|from|return|break)\b/;
  for (const line of data.source) {
    const code = line.trim().replace(/(\*\w+,) /, "$1\u00a0"); // The tuple wraps as a whole.
    const words = code.startsWith('"""') ? [element("i", code)] : code.split(KEYWORD);
    const item = element("li", ...words.map((word, i) => (i % 2 ? element("b", word) : word)));
    item.style.setProperty("--indent", `${Math.max(line.search(/\S/), 0)}ch`);
    byId("source").append(item);
  }
}

// A local search ends at its one solution, so it needs no shelf.
function nameLocalPanels() {
  function name(id, tab, heading = tab) {
    byId(id).dataset.tab = tab;
    byId(id).querySelector("h2").textContent = heading;
  }
  const [shown, all] = [moments[last].bred?.fitness.length, data.children + 1];
  const population = shown < all ? `The fittest ${shown} of ${number(all)}` : "Population";
  name("stack-panel", isGenetic ? "Population" : "Now", isGenetic ? population : "Now");
  name("tree-panel", "Chart", "Conflicts so far");
  byId("stack-panel").classList.toggle("headed", shown < all);
  canvas.ariaLabel = `Conflicts at each ${isGenetic ? "generation" : "step"} so far`;
  byId("solutions-panel").hidden = true;
}

// A small screen shows one panel at a time, and opens on the chart.
function writeTabs(redraw) {
  const panels = [...document.querySelectorAll(".panel:not([hidden])")];
  const tabs = panels.map((panel) => element("button", panel.dataset.tab));
  function choose(chosen) {
    panels.forEach((panel, i) => panel.classList.toggle("chosen-panel", i === chosen));
    tabs.forEach((tab, i) => (tab.ariaPressed = i === chosen));
  }
  tabs.forEach((tab, i) => {
    tab.id = panels[i].id.replace("panel", "tab");
    tab.onclick = () => (choose(i), redraw());
  });
  byId("tabs").append(...tabs);
  choose(0);
}
