// What the player can do, and what the page says about it.

const games = []; // Each is made when its puzzle is first shown.
let current, game;
let hint = null; // The one on show.

const counted = (number, noun) => `${number || "no"} ${noun}${number === 1 ? "" : "s"}`;
const isSolved = (index) =>
  games[index]?.isSolved ?? storage.read(DATA.puzzles[index].key)?.isSolved ?? false;
// A hint's sentence takes attacked squares as closed, so they show as struck while it does.
const struckForPlayer = () => (byId("automatic").checked || hint ? game.attacked : new Set());

function clockTime(seconds) {
  const [hours, ...rest] = [seconds / 3600, (seconds / 60) % 60, seconds % 60].map(Math.floor);
  const padded = rest.map((number) => String(number).padStart(2, "0")).join(":");
  return hours ? `${hours}:${padded}` : padded.replace(/^0/, "");
}

function show(index) {
  if (!DATA.puzzles[index]) return;
  const hadFocus = board.contains(document.activeElement);
  [current, hint] = [index, null];
  game = games[index] ??= new Game(DATA.puzzles[index]);
  storage.write(DATA.key, index);
  byId("choice").value = index;
  byId("rules").textContent = game.puzzle.rules;
  buildBoard(game);
  update(`${puzzleName(index)}.`);
  if (hadFocus) focusSquare(0);
}

function puzzleName(index) {
  const { size, level } = DATA.puzzles[index];
  const count = DATA.puzzles.length;
  const parts = [count > 1 && `${index + 1} of ${count}`, `${size}×${size}`, level];
  return parts.filter(Boolean).join(" · ") + (isSolved(index) ? " ✓" : "");
}

// The first puzzle after this one that is still to solve, going round the end.
function nextUnsolved() {
  const order = DATA.puzzles.map((_, step) => (current + 1 + step) % DATA.puzzles.length);
  return order.find((index) => !isSolved(index));
}

// The lines with two queens or, if there are none, the rows, columns and regions with no square.
function brokenLines(attacked) {
  const crowded = game.crowdedLines;
  const isOut = (square) => game.marks[square] === STRUCK || attacked.has(square);
  if (crowded.length > 0) return crowded;
  return game.lines.filter((line) => line.name && line.squares.every(isOut));
}

function faultOf(line) {
  const queens = game.queensOn(line).length;
  if (queens === 0) return `${line.name} has no square left for its queen.`;
  return line.name ? `${line.name} has ${queens} queens.` : line.clash;
}

// The message under the board: its tone, its first words, and the rest.
function message(broken) {
  if (game.isSolved) {
    const count = DATA.puzzles.length;
    const isLast = count > 1 && nextUnsolved() === undefined;
    const effort = `In ${clockTime(game.seconds)}, with ${counted(game.hints.length, "hint")}.`;
    return ["solved", "Solved!", effort + (isLast ? ` You have solved all ${count} puzzles.` : "")];
  }
  if (hint) return [hint.lead === "Hint." ? "hint" : "fault", hint.lead, hint.sentence];
  if (broken.length > 0) return ["fault", "", [...new Set(broken.map(faultOf))].slice(0, 3).join(" ")];
  const advice = game.isUntouched ? " Tap once to strike a square, twice for a queen." : "";
  return ["plain", "", game.puzzle.rules + advice];
}

// Show the game as it now stands. A screen reader is told the `news`, and then any message.
function update(news = "") {
  const attacked = struckForPlayer();
  const broken = brokenLines(attacked);
  paintBoard(game, attacked, hint ? game.crowdedLines : broken, hint);
  game.save();

  const [tone, lead, text] = message(broken);
  const [strong, span] = byId("message").children;
  [byId("message").dataset.tone, strong.textContent, span.textContent] = [tone, lead, text];
  const places = hint && leftToDo(game, hint).map((square) => game.nameOf(square));
  const spoken = [news, tone !== "plain" && `${lead} ${text}`, hint && `At ${places.join("; ")}.`];
  byId("spoken").textContent = spoken.filter(Boolean).join(" ");

  const goesOn = game.isSolved && nextUnsolved() !== undefined;
  const hintHadFocus = document.activeElement === byId("hint");
  [byId("hint").hidden, byId("onward").hidden] = [goesOn, !goesOn];
  if (goesOn && hintHadFocus) byId("onward").focus();
  byId("hint").textContent = hint ? "Do it" : "Hint";
  byId("clock").textContent = clockTime(game.seconds);
  byId("choice").options[current].text = puzzleName(current);
  byId("forgetful").hidden = !storage.isRefused;
  const isIdle = {
    undo: game.history.length === 0 || game.isSolved,
    restart: game.isUntouched,
    hint: game.isSolved,
    previous: current === 0,
    next: current === DATA.puzzles.length - 1,
  };
  for (const [id, value] of Object.entries(isIdle)) byId(id).setAttribute("aria-disabled", value);
}

// Give these squares a mark. `goesOn` joins the change to the last one, as in a drag.
// Returns whether anything changed.
function setMarks(squares, mark, goesOn = false) {
  const changed = squares.filter((square) => !game.fixed.has(square) && game.marks[square] !== mark);
  if (game.isSolved || changed.length === 0) return false;
  if (!goesOn) game.remember();
  for (const square of changed) game.marks[square] = mark;
  // A hint stays while the player works through its squares.
  const isFollowed = hint && changed.every((square) => hint.targets.includes(square));
  const isGoneAgainst = hint?.wants === STRUCK && mark === QUEEN;
  if (!isFollowed || isGoneAgainst || leftToDo(game, hint).length === 0) hint = null;
  const action = { [EMPTY]: "Cleared", [STRUCK]: "Struck out", [QUEEN]: "Queen on" }[mark];
  const where = changed.length > 1 ? counted(changed.length, "square") : game.nameOf(changed[0]);
  update(`${action} ${where}.`);
  if (game.isSolved) celebrate();
  return true;
}

function tap(square) {
  const mark = game.marks[square];
  const looksStruck = mark === STRUCK || struckForPlayer().has(square);
  if (hint?.wants === EMPTY && hint.targets.includes(square)) setMarks([square], EMPTY);
  else setMarks([square], mark === QUEEN ? EMPTY : looksStruck ? QUEEN : STRUCK);
}

function toggle(square, mark) {
  setMarks([square], game.marks[square] === mark ? EMPTY : mark);
}

function undo() {
  if (game.isSolved || game.history.length === 0) return;
  game.undo();
  hint = null;
  update("Undone.");
}

// A solved puzzle starts afresh. Any other keeps its time and its hints, and Undo brings it back.
function restart() {
  if (game.isUntouched) return;
  if (game.isSolved) game.reset();
  else game.remember();
  game.marks = [...game.start];
  hint = null;
  endCelebration();
  update("The board is cleared.");
}

// The first press shows a hint, and the second carries it out.
function askHint() {
  if (game.isSolved) return;
  if (hint) return void setMarks(leftToDo(game, hint), hint.wants);
  hint = nextHint(game);
  const name = `${hint.wants} ${hint.targets}`; // To see the same hint again costs nothing.
  if (!game.hints.includes(name)) game.hints.push(name);
  update();
}

function closeHint() {
  hint = null;
  update();
}

// The same file may be open in two tabs, and neither may save its old marks over the other's.
function catchUp() {
  const changed = games.filter((each) => each.load());
  if (!changed.includes(game)) return;
  hint = null;
  update();
}

// The clock runs only while its puzzle is in view and unsolved.
function tick() {
  if (document.hidden) return;
  catchUp(); // A tab that a phone had put to sleep was told of no change.
  if (game.isSolved) return;
  game.seconds += 1;
  game.save();
  byId("clock").textContent = clockTime(game.seconds);
}
