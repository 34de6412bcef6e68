// Picks the hint to show. The steps and the solutions were worked out when the page was made.
// A hint is { lead, sentence, reasons, targets, wants }: the targets should get the mark `wants`.

function nextHint(game) {
  return mistake(game) ?? nextStep(game) ?? freeChoice(game);
}

// The player's marks that go against a solution: queens first, since they mislead most.
function against(game, solution) {
  return [
    ...game.marked(QUEEN).filter((square) => !solution.includes(square)),
    ...solution.filter((square) => game.marks[square] === STRUCK),
  ];
}

// Of the solutions that the page knows, the one that keeps most of the player's marks.
function nearestSolution(game) {
  const { size, solutions } = game.puzzle;
  const all = solutions.map((columns) =>
    [...columns].map((digit, row) => row * size + parseInt(digit, 36)),
  );
  const distances = all.map((solution) => against(game, solution).length);
  return all[distances.indexOf(Math.min(...distances))];
}

function mistake(game) {
  const suspects = against(game, nearestSolution(game));
  if (suspects.length === 0) return null;
  const clashing = game.crowdedLines.flatMap((line) => game.queensOn(line));
  const square = suspects.find((square) => clashing.includes(square)) ?? suspects[0];
  const { solutions, hasMoreSolutions } = game.puzzle;
  const isQueen = game.marks[square] === QUEEN;
  const what = isQueen ? "this queen" : "this cross";
  const hint = { lead: "A mistake.", reasons: [], targets: [square], wants: EMPTY };
  if (clashing.includes(square)) {
    return { ...hint, sentence: "This queen is attacked by another. Take her away." };
  }
  if (hasMoreSolutions) {
    const sentence =
      "This puzzle has more solutions than the page knows, and you may be on the way to one. " +
      `To reach one that it knows, take ${what} away.`;
    return { ...hint, lead: "Hint.", sentence };
  }
  if (solutions.length > 1) {
    return { ...hint, sentence: `No solution fits all of your marks. Take ${what} away.` };
  }
  const sentence = isQueen
    ? "This queen leads to no solution. Take her away."
    : "This square was struck out too soon. Clear it.";
  return { ...hint, sentence };
}

// The player may have found things in any order. The first step of the chain that is not yet on the
// board rests only on earlier steps, which are, so the player can check it.
function nextStep(game) {
  for (const [sentence, lines, targets, placesQueen] of game.puzzle.steps) {
    const reasons = lines.flatMap((index) => game.lines[index].squares);
    const hint = { lead: "Hint.", sentence, reasons, targets, wants: placesQueen ? QUEEN : STRUCK };
    if (leftToDo(game, hint).length > 0) return hint;
  }
  return null;
}

// Only a puzzle with several solutions outlasts its chain.
function freeChoice(game) {
  const square = nearestSolution(game).find((square) => game.marks[square] !== QUEEN);
  const sentence = "This puzzle has several solutions. One that fits your marks has a queen here.";
  return { lead: "Hint.", sentence, reasons: [], targets: [square], wants: QUEEN };
}

// The hint's squares that the player has yet to change. An attacked square is as good as struck.
function leftToDo(game, { targets, wants }) {
  const settled = wants === STRUCK ? game.attacked : new Set();
  return targets.filter((square) => game.marks[square] !== wants && !settled.has(square));
}
