// Runs within a framed page, for test_page.py: resizes the frame, and measures what is in view.

const all = (selector) => [...document.querySelectorAll(selector)].filter((e) => e.checkVisibility());
const box = (e) => e.getBoundingClientRect();
const named = (e) => e.id || e.textContent;
const nextFrame = () => new Promise(requestAnimationFrame);

function resizeFrame([width, height]) {
  frameElement.style = `width: ${width}px; height: ${height}px; opacity: 0`; // Painting is slow.
  box(frameElement);
  box(document.body);
}

function isCutOff(e) {
  const { left, top, right, bottom } = box(e);
  const isOutside = left < 0 || top < 0 || right > innerWidth + 1 || bottom > innerHeight + 1;
  return isOutside || e.scrollWidth > e.clientWidth + 1 || e.scrollHeight > e.clientHeight + 2;
}

function overlap(a, b) {
  const shared = (low, high) => Math.min(a[high], b[high]) - Math.max(a[low], b[low]);
  return shared("left", "right") > 1 && shared("top", "bottom") > 1;
}

function measure() {
  const parts = all("header, #board, #legend li, #story, #tree, button:not(#solutions *)");
  const boxes = parts.map(box);
  const scrolls = (e) => /auto|scroll/.test(getComputedStyle(e).overflow);
  const scrollers = all("body, main, main > *, #panels > *, .panel > *").filter(scrolls);
  const scale = byId("board").getScreenCTM().a;
  return {
    page: [document.documentElement.scrollWidth, document.documentElement.scrollHeight],
    hidden: parts.filter(isCutOff).map(named),
    overlapping: parts.filter((_, i) => boxes.some((b, j) => i !== j && overlap(boxes[i], b))).map(named),
    nested: scrollers.filter((a) => scrollers.some((b) => a !== b && b.contains(a))).map(named),
    board: Math.round(scale * size),
    chart: canvas.clientHeight,
    slider: box(byId("slider")).width,
    control: Math.min(...all("button, input").flatMap((e) => [box(e).width, box(e).height])),
    number: Math.min(...all("#board text").map((e) => scale * e.getAttribute("font-size"))),
  };
}

// The most lines that one call takes in the stack's panel.
function linesOfACall() {
  byId("stack-tab").click();
  const lineHeight = parseFloat(getComputedStyle(byId("stack")).lineHeight);
  return Math.max(...all("#stack li").map((e) => Math.round(e.offsetHeight / lineHeight)));
}

// For each screen, the measures on load, at two moments of Play, and at the end.
parent.tour = async (screens) => {
  const looks = [];
  for (const screen of screens) {
    resizeFrame(screen);
    jump(opening);
    byId("tree-tab").click(); // This draws all anew, as loading does.
    const onLoad = measure();
    play();
    await nextFrame();
    const playing = [measure(), (show(last - 1), measure())];
    jump(last);
    looks.push([onLoad, ...playing, { ...measure(), callLines: isLocal ? 1 : linesOfACall() }]);
  }
  return looks;
};

parent.sourceFont = (screen) => {
  resizeFrame(screen);
  return parseFloat(getComputedStyle(byId("source")).fontSize);
};
