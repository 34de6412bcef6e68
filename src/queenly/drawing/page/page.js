// The controls, and what starts the page.

const RATES = [1, 2, 4, 10, 30, 100, 300, 1000, 3000];

let index = opening;
let speed = 1; // A place in RATES.
let frame = null; // The pending animation frame, while playing.

function show(wanted) {
  index = Math.min(Math.max(wanted, first), last);
  const moment = moments[index];
  document.body.dataset.kind = moment.step.kind;
  showStory(index);
  showSource(moment);
  showState(moment);
  showShelf(moment);
  drawPieces(moment);
  drawChart(index);
  byId("slider").value = index;
  byId("position").textContent = `step ${number(index)} of ${number(last)}`;
  // Not `disabled`, which would take the keyboard's focus away.
  byId("back").ariaDisabled = index === first;
  byId("forward").ariaDisabled = byId("next").ariaDisabled = index === last;
}

// Fit what is drawn by measure to the room that it now has.
function refit() {
  drawSquares();
  measureStack();
  show(index);
}

function setPlaying(isPlaying) {
  cancelAnimationFrame(frame);
  frame = null;
  byId("play").firstChild.textContent = isPlaying ? "Pause" : "Play";
  byId("story").ariaLive = isPlaying ? "off" : "polite";
  if (!isPlaying) return;
  if (index === last) show(first);
  let due = 1;
  let before;
  function tick(now) {
    // A hidden tab gets no frames, and must not leap ahead when it is shown again.
    due += (Math.min(now - (before ?? now), 200) / 1000) * RATES[speed];
    before = now;
    if (due >= 1) show(index + Math.floor(due));
    due %= 1;
    if (index < last) frame = requestAnimationFrame(tick);
    else setPlaying(false);
  }
  frame = requestAnimationFrame(tick);
}

function jump(wanted) {
  setPlaying(false);
  show(wanted);
}

function visit(wanted) {
  jump(wanted);
  scrollShelfToCurrent();
}

function changeSpeed(notches) {
  speed = Math.min(Math.max(speed + notches, 0), RATES.length - 1);
  byId("slower").ariaDisabled = speed === 0;
  byId("faster").ariaDisabled = speed === RATES.length - 1;
  byId("rate").textContent = `${counted(RATES[speed], "step")}/s`;
}

const play = () => setPlaying(frame === null);
const back = () => jump(index - 1);
const forward = () => jump(index + 1);
const next = () => visit(solutions.find((solution) => solution.index > index)?.index ?? last);
const previous = () => visit(solutions.findLast((solution) => solution.index < index)?.index ?? 0);
const slower = () => changeSpeed(-1);
const faster = () => changeSpeed(1);
const help = () => byId("keys").showModal();

const KEYS = {
  " ": play,
  "arrowleft": back,
  "arrowright": forward,
  "pageup": back, // These two are what a presenter's remote sends.
  "pagedown": forward,
  "n": next,
  "p": previous,
  "home": () => jump(0),
  "end": () => jump(last),
  "-": slower,
  "+": faster,
  "=": faster,
  "?": help,
};
for (let tenths = 0; tenths < 10; tenths++)
  KEYS[tenths] = () => jump(Math.round((last * tenths) / 10));

// The button of a dialog that has just closed can still have the focus.
const BUTTONS = "button:not(dialog *)";

addEventListener("keydown", (event) => {
  const action = KEYS[event.key.toLowerCase()];
  const pressesButton = [" ", "Enter"].includes(event.key) && event.target.matches(BUTTONS);
  const isBrowsers = event.ctrlKey || event.metaKey || event.altKey || byId("keys").open;
  const toggles = pressesButton ? event.target.matches("#play") : action === play;
  if (toggles && event.repeat && event.key === "Enter") event.preventDefault();
  if (!action || pressesButton || isBrowsers) return;
  event.preventDefault();
  if (!(toggles && event.repeat)) action(); // A key that is held down toggles only once.
  moveShelfFocus();
});
// A control used with the mouse lets go of the focus, so that space and the arrows keep their
// meaning. It does so before it acts, since a dialog gives the focus back to whatever had it.
addEventListener("click", (event) => event.detail && document.activeElement.blur(), true);

for (const [id, action] of Object.entries({ play, back, forward, next, slower, faster, help }))
  byId(id).onclick = action;
byId("close-keys").onclick = () => byId("keys").close(); // A notebook's frame would block a form.
Object.assign(byId("slider"), { min: first, max: last });
byId("slider").oninput = () => jump(byId("slider").valueAsNumber);
wireShelf(jump);
const resizing = new ResizeObserver(refit);
for (const id of ["stage", "panels"]) resizing.observe(byId(id));
new ResizeObserver(() => drawChart(index)).observe(canvas.parentElement);
for (const setting of ["prefers-color-scheme: dark", "forced-colors: active"])
  matchMedia(`(${setting})`).onchange = () => drawChart(index);

Object.assign(document.body.dataset, { algorithm, family: isLocal ? "local" : "complete" });
document.body.classList.toggle("large-board", size > 12);
document.body.style.setProperty("--digits", number(last).length);
byId("cut").hidden = !data.cut;
byId("cut").textContent = `Cut short after ${counted(last, "step")}: the search goes on.`;
if (isLocal) nameLocalPanels();
writeTabs(refit);
writeSource();
writeLegend();
keepRoomForWords();
changeSpeed(0);
refit();
