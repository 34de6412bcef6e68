// The legend: an entry for each mark that this recording has, drawn as the board draws it.

const filled = (name) => path(name, `M.5 .5${BOX}`);
const marked = (name, outline) => filled("light") + path(name, `M.5 .5${outline}`);
const crossed = (name) => filled(name) + path("cross", `M.5 .5${CROSS}`);
const joined = (name) => marked(name, "m-.45 .45l.9 -.9");
const outlined = (name) => marked(name, "m-.4 -.4h.8v.8h-.8z");
const swatch = (marks) => `<svg viewBox="0 0 1 1" aria-hidden="true">${marks}</svg>`;

function writeLegend() {
  const has = (...some) => some.some((kind) => kinds.has(kind));
  const line = data.lineWord;
  const entries = [
    [has("place", "greedy", "move"), filled("chosen"), has("place") ? "placed" : "arrived"],
    [has("reject", "refuse"), crossed("rejected"), isLocal ? "refused" : "rejected"],
    [!isLocal && !looksAhead, marked("attacked", DOT), "attacked"],
    [looksAhead, marked("struck", CROSS), "struck out"],
    [looksAhead, filled("just-struck") + path("struck", `M.5 .5${CROSS}`), "just struck"],
    [has("choose"), outlined("this-line"), `${line} chosen`],
    [has("revise"), outlined("this-line"), "arc from"],
    [has("revise"), outlined("other-line"), "arc to"],
    [has("dead end"), outlined("bare-line"), "dead end"],
    [isLocal || has("reject"), joined("conflict"), "conflict"],
    [has("move", "refuse"), joined("journey"), "move"],
    [mostCost > 0, filled("best"), has("solution") ? "best, or solved" : "best"],
    [mostCost === 0 && has("solution"), filled("solved"), "solved"],
    [fixedQueens.length, filled("given"), "given"],
    [data.blocked.length, crossed("blocked"), "blocked"],
  ];
  const items = entries
    .filter(([isUsed]) => isUsed)
    .map(([, marks, words]) => `<li>${swatch(marks)}${words}</li>`);

  // Numbers get no sample, which would read as a live one. On a small board they are drawn instead.
  const either = (written, drawn) =>
    `<li class="either"><span class="written">${written}</span><span class="drawn">${drawn}</span></li>`;
  if (looksAhead) items.push(either("Numbers: squares left", "Bars: squares left"));
  if (has("weigh"))
    items.push(either("Numbers: conflicts after moving there", "Darker: more conflicts there"));
  if (has("greedy", "pick")) items.push(either("Numbers: attackers", "Darker: more attackers"));
  byId("legend").innerHTML = items.join("");
}
