"""Ways in which programs and people write a listing. Each takes boards and gives a text."""

import json


def rows(board, queen="Q", empty=".", between=" "):
    size = board.size
    return [
        between.join(queen if (row, column) in board.queens else empty for column in range(size))
        for row in range(size)
    ]


def listed(board, between=" ", base=0):
    return between.join(map(str, board.columns(base)))


def each(write, between="\n"):
    return lambda boards: between.join(write(b, k) for k, b in enumerate(boards, 1)) + "\n"


def grids(title="", *marks):
    return each(lambda b, k: "\n".join([title.format(k), *rows(b, *marks)]))


def framed(lines, rule="-"):
    edge = "+" + rule * len(lines[0]) + "+"
    return [edge, *(f"|{line}|" for line in lines), edge]


def ruled(board, dark="   ", queen_on_dark=" Q ", rule="+---", end="+"):
    lines = [edge := rule * board.size + end]
    for row in range(board.size):
        cells = (
            [["   ", " Q "], [dark, queen_on_dark]][(row + c) % 2][(row, c) in board.queens]
            for c in range(board.size)
        )
        lines += ["|" + "|".join(cells) + "|", edge]
    return lines


def stacked(draw):
    return each(lambda board, _: "\n".join(draw(board)), "\n\n")


def abreast(draw, gutter, across=2):
    def write(boards):
        bands = (map(draw, boards[at : at + across]) for at in range(0, len(boards), across))
        return "\n\n".join("\n".join(map(gutter.join, zip(*b, strict=True))) for b in bands)

    return write


def table(names, between=",", after="", subheading=None, remark=""):
    def write(boards):
        size = boards[0].size
        lines = [between.join(["name", *(f"q{k + 1}" for k in range(size))]) + after]
        for name, board in zip(names, boards, strict=False):
            lines.append(f"{name}{between}{listed(board, between, 1)}{remark or after}")
        if subheading:
            lines.insert(2, subheading(size))
        return "\n".join(lines)

    return write


def numbered_queens(board, empty):
    width = len(str(board.size))
    return [
        " ".join(f"{row + 1 if column == at else empty:>{width}}" for at in range(board.size))
        for row, column in board.queens
    ]


def model(board, width=10):
    size = board.size
    literals = [k + 1 if divmod(k, size) in board.queens else -k - 1 for k in range(size * size)]
    words = [*map(str, literals), "0"]
    return ["v " + " ".join(words[at : at + width]) for at in range(0, len(words), width)]


def booleans(spelling, true, false, base=0):
    def lines(board):
        squares = (divmod(k, board.size) for k in range(board.size**2))
        return [
            spelling.format(r + base, c + base, true if (r, c) in board.queens else false)
            for r, c in squares
        ]

    return stacked(lines)


def pandas_wrapped(name):
    def write(boards):
        size, parts = boards[0].size, []
        for columns in (range(3), range(3, size)):
            lines = [" " + "".join(f"{name.format(c):>16}" for c in columns) + "  \\" * (not parts)]
            for index, board in enumerate(boards):
                lines.append(f"{index}" + "".join(f"{board.columns()[c]:>16}" for c in columns))
            parts.append("\n".join(lines))
        return "\n\n".join(parts)

    return write


def judged(boards):
    numbers = " ".join(str(k + 1) for k in range(boards[0].size))
    lines = each(lambda board, k: f"{k:>2}      {listed(board, base=1)}")(boards)
    return f"SOLN       COLUMN\n #      {numbers}\n\n{lines}"


def z3(board):
    queens = sorted(board.queens, key=lambda square: square[1])
    return ["sat", "(", *(f"  (define-fun Q_{r + 1} () Int\n    {c + 1})" for r, c in queens), ")"]


def facts(board, end=""):
    return " ".join(f"queen({row + 1},{column + 1}){end}" for row, column in board.queens)


NAMES = ["Sum", "%rook", '"Orrin; team B"', "#7 Ann", "O'Neil", "Total Recall"]

KINDS = {
    "grids": grids(),
    "grids with nothing between": each(lambda b, _: "\n".join(rows(b, "1", "0"))),
    "compact grids": grids("Solution {}:", "Q", ".", ""),
    "compact 0 and 1": grids("", "1", "0", ""),
    "x for empty": grids("Solution {}:", "Q", "x"),
    "x for empty, compact": grids("", "♛", "x", ""),
    "stars for empty": grids("{}", "Q", "*"),
    "stars for queens": grids("Board {}", "*", "-"),
    "a number in a rule": grids("-----#{}-----"),
    "a bare number in a rule": grids("===== {} =====", "Q", "_"),
    "a number in a tight rule": grids("------{}------", "Q", "-"),
    "a number in stars": grids("*** #{} ***", "1", "0"),
    "labelled grids": stacked(lambda b: [f"{b.size - k:>2} {r}" for k, r in enumerate(rows(b))]),
    "framed": stacked(lambda b: framed([f" {row} " for row in rows(b)])),
    "ruled": stacked(ruled),
    "broken rules": stacked(lambda b: ruled(b, rule=" ---", end="")),
    "broken double rules": stacked(lambda b: ruled(b, rule=" ===", end="")),
    "shaded with /": stacked(lambda b: ruled(b, "///", "/Q/")),
    "shaded with :": stacked(lambda b: ruled(b, ":::", ":Q:")),
    "shaded with #": stacked(lambda b: ruled(b, "###", "#Q#")),
    "shaded beside plain queens": stacked(lambda b: ruled(b, "\\\\\\")),
    "spaces in a frame": stacked(lambda b: framed(rows(b, "Q", " ", ""))),
    "spaces in frames that touch": each(lambda b, _: "\n".join(framed(rows(b, "*", " ", "")))),
    "framed abreast": abreast(lambda b: framed([f" {row} " for row in rows(b)]), "   "),
    "framed abreast, close": abreast(lambda b: framed(rows(b, "#", ".", "")), " ", 3),
    "abreast": abreast(rows, "    ", 3),
    "numbered queens": stacked(lambda b: numbered_queens(b, "0")),
    "numbered queens among dots": stacked(lambda b: numbered_queens(b, ".")),
    "leetcode": lambda boards: json.dumps([rows(b, between="") for b in boards]),
    "indented leetcode": lambda boards: json.dumps([rows(b, between="") for b in boards], indent=1),
    "matrices": each(lambda b, _: "[[" + "]\n [".join(rows(b, "1", "0")) + "]]"),
    "fen": each(lambda b, _: b.format("fen")),
    "chess names": each(lambda b, _: b.format("algebraic")),
    "columns": each(lambda b, _: listed(b)),
    "lists": each(lambda b, _: str(b.columns(1))),
    "json": lambda boards: json.dumps([board.columns() for board in boards]),
    "labels": each(lambda b, k: f"Solution {k}: {listed(b)}"),
    "labels with conflicts": each(lambda b, k: f"Solution {k} with no conflicts: {listed(b)}"),
    "labels with a count": each(lambda b, k: f"Board {k}, best score: {b.columns()}"),
    "labels with a time": each(lambda b, k: f"Solution {k} found in time: {listed(b, ',')}"),
    "digits": each(lambda b, _: listed(b, "", 1)),
    "digits after a word": each(lambda b, _: f"Queens: {listed(b, '', 1)}"),
    "digits after another": each(lambda b, _: f"Positions: {listed(b, '', 1)}"),
    "numbered lines": each(lambda b, k: f"{k:>4} {listed(b, base=1)}"),
    "a judge's table": judged,
    "C": each(lambda b, _: f"int queens[] = {{{listed(b, ', ')}}};"),
    "C with a length": each(lambda b, k: f"const int q{k}[{b.size}] = {{ {listed(b, ', ')} }};"),
    "YAML": lambda boards: "solutions:\n" + each(lambda b, _: "- - " + listed(b, "\n  - "))(boards),
    "awkward names": table(NAMES),
    "awkward names and semicolons": table(['"Lee, A"', *NAMES], ";"),
    "a comma after each row": table(NAMES, after=","),
    "a subheading": table(["11", "12", *NAMES], subheading=lambda size: "Group B" + "," * size),
    "a bare subheading": table(NAMES, "\t", subheading=lambda _: "Afternoon group"),
    "line ends in a cell": table(NAMES, after=",remark", remark=',"neat,\nlate; 1 2"'),
    "pandas": lambda boards: (
        ("," + "".join(f"{k}," for k in range(boards[0].size)) + "\n")
        + each(lambda b, k: f"{k - 1},{listed(b, ',')},")(boards)
    ),
    "pandas, wrapped": pandas_wrapped("queen_in_row_{}"),
    "pandas, wrapped, no names": pandas_wrapped("{}"),
    "pairs": each(lambda b, _: str(list(b.queens))),
    "a pair a line": stacked(lambda b: [f"{row} {column}" for row, column in b.queens]),
    "variables": each(
        lambda b, k: f"Solution {k}: " + "\n".join(f"q{r + 1} = {c + 1}" for r, c in b.queens)
    ),
    "indexed variables": each(
        lambda b, _: "Answer: " + "\n".join(f"x[{r}] = {c}" for r, c in b.queens)
    ),
    "variables after a word": each(
        lambda b, _: "Found it! " + "\n".join(f"x{r + 1} = {c + 1}" for r, c in b.queens)
    ),
    "Booleans as calls": booleans("q({},{}): {}", "True", "False", 1),
    "Booleans": booleans("q_{}_{}: {}", "true", "false"),
    "Booleans from 1": booleans("x[{}][{}] = {}", "1", "0", 1),
    "Booleans of a linear program": booleans("Queen_{}_{} = {}", "1.0", "0.0"),
    "Z3": stacked(z3),
    "Z3's Booleans": booleans("(define-fun b_{}_{} () Bool {})", "true", "false"),
    "SAT models": stacked(lambda b: ["c a solver", "c 1 2 3", "s SATISFIABLE", *model(b)]),
    "MiniSat's models": stacked(lambda b: ["SAT", model(b, 999)[0][2:]]),
    "clingo": each(lambda b, k: f"Answer: {k}\n{facts(b)}"),
    "facts": each(lambda b, _: facts(b, ".")),
}
