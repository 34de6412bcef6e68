"""The palette. Marks differ in lightness and in shape, so none depends on its hue."""

LIGHT = "#f6f1e7"
DARK = "#a9c0d3"
PALE = "#cddbe6"
QUEEN = "#16233a"
FRAME = "#51657d"
BLOCKED = "#6f7783"
CONFLICT = "#d9480f"
ATTACKED = "#c2410c"
HEAT = (LIGHT, "#b9cfdf", "#6f9cc2", "#2f5f94", QUEEN)

# The pastels of a level's regions, with their lightness in grey (CIE L*). The first differ most.
PASTELS = {
    "#fff2a0": 95, "#8cb9f4": 74, "#f2856e": 67, "#b4eba9": 88, "#ba93db": 67, "#fabe80": 81,
    "#ecf1f6": 95, "#fbb5d4": 81, "#5cc7ba": 74, "#ade6f7": 88, "#b2a183": 67, "#e3d8f7": 88,
    "#c2d260": 81, "#c9fce9": 95, "#85af67": 67, "#7baabb": 67, "#f9d6c0": 88, "#e985a5": 67,
    "#b7d0b3": 81, "#bda14a": 67, "#c3aed8": 74, "#27dcfa": 81, "#eca49c": 74, "#7ef2ce": 88,
    "#b6ba82": 74, "#eeb6fc": 81,
}  # fmt: skip
