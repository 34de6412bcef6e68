// The shelf of solutions. It only ever gains boards, and scrolls only at a key's request, so
// nothing moves under the pointer. It is one tab stop: the arrow keys go along it.

const shelf = byId("solutions");

function showShelf({ step, found, index = 0 }) {
  const none = isUnfinished ? "None before the recording stops" : "None: there is no solution";
  shelf.dataset.empty = index === last ? none : "None yet";
  for (const { queens, step, found: nth } of solutions.slice(shelf.childElementCount, found)) {
    const button = element("button");
    button.innerHTML = thumbnail(queens) + nth;
    button.title = button.ariaLabel = `Go to solution ${nth}: ${step.why}`;
    button.tabIndex = nth === 1 ? 0 : -1;
    shelf.append(button);
  }
  const before = shelf.querySelector(".current");
  if (before) Object.assign(before, { className: "", ariaCurrent: null });
  if (step.kind !== "solution") return;
  shelf.querySelector("[tabindex='0']").tabIndex = -1;
  Object.assign(shelf.children[found - 1], {
    className: "current",
    ariaCurrent: true,
    tabIndex: 0,
  });
}

// After a key has gone elsewhere, the arrow keys must not go on from the board that had the focus.
function moveShelfFocus() {
  if (!shelf.contains(document.activeElement)) return;
  const current = shelf.querySelector(".current");
  if (current) current.focus();
  else document.activeElement.blur();
}

function scrollShelfToCurrent() {
  const button = shelf.querySelector(".current");
  if (!button) return;
  reveal(button);
  const least = button.offsetLeft + button.offsetWidth - shelf.clientWidth;
  shelf.scrollLeft = Math.min(Math.max(shelf.scrollLeft, least), button.offsetLeft);
}

function wireShelf(jump) {
  const place = (event) => [...shelf.children].indexOf(event.target.closest("button"));
  shelf.onclick = (event) => place(event) >= 0 && jump(solutions[place(event)].index);
  shelf.onwheel = (event) => {
    if (event.ctrlKey || Math.abs(event.deltaX) > Math.abs(event.deltaY)) return;
    const before = shelf.scrollLeft;
    shelf.scrollLeft += event.deltaY * (event.deltaMode === event.DOM_DELTA_PIXEL ? 1 : 20);
    if (shelf.scrollLeft !== before) event.preventDefault();
  };
  shelf.onkeydown = (event) => {
    const [here, end] = [place(event), shelf.childElementCount - 1];
    const wanted = { ArrowLeft: here - 1, ArrowRight: here + 1, Home: 0, End: end }[event.key];
    if (wanted === undefined || here < 0 || event.altKey) return;
    event.preventDefault();
    event.stopPropagation();
    const there = Math.min(Math.max(wanted, 0), end);
    jump(solutions[there].index);
    shelf.children[there].focus();
  };
}
