// The words: the sentence under the board, and the totals.

const capital = (words) => words[0].toUpperCase() + words.slice(1);
const unbroken = (words) => words.replace(/(\(\d+,) /g, "$1\u00a0"); // A square wraps as a whole.

const REASONS = {
  "place": looksAhead ? "it is not struck out" : "no queen attacks it",
  "take back": "all that follows from it has been tried",
};

// A headline, and the rest of the sentence.
function story({ kind, deed, why }, isLast) {
  if (data.fault) return ["No search is needed:", `${data.fault}.`];
  if (kind === "ready")
    return ["Start.", `Put a queen in each empty ${data.lineWord}, so that no two attack each other.`];
  const told = [`${capital(deed)}:`, `${why || REASONS[kind]}.`];
  if (!isLast || (isLocal && !data.cut)) return told;
  const ending = isUnfinished ? "The recording stops here." : "The search is over.";
  return kind === "take back" ? [`${capital(deed)}.`, ending] : [told[0], `${told[1]} ${ending}`];
}

function storyParts(step, isLast) {
  const [headline, rest] = story(step, isLast).map(unbroken);
  return [element("strong", headline), ` ${rest}`];
}

function totals({ found, placed, tried, struck, moved, generation, restarts }) {
  if (isGenetic)
    return [counted(generation, "generation"), `${counted(generation * data.children, "board")} bred`];
  if (isLocal) {
    const more = { refuse: `${number(tried - moved)} refused`, restart: counted(restarts, "restart") };
    return [`${counted(moved, "move")} made`, more[data.alsoCounts]].filter(Boolean);
  }
  const squares = looksAhead
    ? `${counted(struck, "square")} struck out`
    : `${counted(tried, "square")} tried`;
  return [counted(found, "solution"), `${counted(placed, "queen")} placed`, squares];
}

function showStory(index) {
  byId("story").replaceChildren(...storyParts(moments[index].step, index === last));
  byId("totals").textContent = totals(moments[index]).join(" · ");
}

// Hidden copies of the longest words keep their room, so that the board keeps its size during
// Play. Only a solution or the last sentence can need more, and then it takes more.
function keepRoomForWords() {
  const length = ({ deed, why = "" }) => deed.length + why.length;
  const usual = distinctSteps.filter(({ kind }) => kind !== "solution");
  const longest = usual.sort((a, b) => length(b) - length(a)).slice(0, 5);
  for (const step of [moments[first].step, ...longest])
    byId("caption").append(Object.assign(element("p", ...storyParts(step)), { className: "room" }));
  byId("totals").dataset.longest = totals(moments[last]).join(" · ");
}
