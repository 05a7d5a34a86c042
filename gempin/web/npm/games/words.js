// Each game in words for players. The first six keys are those of the game's `about.py`, and a test holds them to it.

/** @typedef {[input: string, effect: string]} Control */
/** @typedef {typeof gyoku | typeof marker} About */

export const gyoku = {
  title: "Gyokuseki",
  rules: [
    "Put exactly one dark gem in every row and every column. Any other cell may hold a pale stone, or stay empty.",
    "A number says how many circles lie between its edge and the gem of its line, the gem included.",
    "Empty cells, and circles past the gem, add nothing.",
  ],
  /** @type {Record<string, string>} */
  techniques: {
    "gem-room": "Room for the stones",
    "last-place": "The last place",
    "one-gem": "One gem in a line",
    "fill-sightline": "Count up to the gem",
    "no-more-stones": "No more stones",
    "just-enough-room": "Just enough room",
    "circle-count": "Add up both ends",
    "all-fillings": "Try every way",
    "gem-groups": "Lines that share their gems",
    "what-if": "What if?",
  },
  example: "g4_1zysfg3a1hd6",
  exampleSolution: ["o..*", "..*o", "*.oo", "o*oo"],
  exampleNote:
    "The 1 left of row 2 sees only the gem: two empty cells come first, and the stone behind the gem is not " +
    "counted. The 2 right of that row sees the stone and the gem.",
  pictureNote: "The sightline of that 1 is lit.",
  terms: "A circle is a stone or a gem.",
  ending: "A chart is solved the moment that every row and column has its one gem and all the numbers hold.",
  /** @type {Control[]} */
  controls: [
    ["Tap a cell", "Gem brush: gem, stone, empty. Stone brush: stone, gem, empty. Clear brush: erase."],
    ["Drag", "Paint the brush's mark on every cell that you cross."],
    ["Tap a number, T", "Trace a sightline and count along it. T goes round the focused cell's numbers."],
    ["Right click, Menu key", "Erase a cell."],
    ["Right click a number, D", "Dim a number as done. D dims the one that is traced."],
    ["Pencil", "Swap the brushes for notes: no gem, empty, a circle of either kind, no stone. The rules ignore notes."],
    ["Long press, X", "Note a cell as empty."],
    ["N, C, S", "Note no gem, a circle or no stone in the focused cell. Two of them make what they leave."],
    ["Arrows", "Move the focus."],
    ["1, 2, 0", "Take the Gem, Stone or Clear brush."],
    ["Space, Enter", "Tap the focused cell, with the brush or the pencil."],
    ["Backspace, Delete", "Erase the focused cell."],
  ],
  /** Those that a lesson lacks. @type {Control[]} */
  tableControls: [
    ["Check", "List the broken lines, and ring the numbers that only need more stones."],
    ["Restart", "Erase all marks."],
  ],
};

export const marker = {
  title: "Unique Marker",
  rules: [
    "Divide all open panes into relics: groups of four, joined through their sides. Dark panes are sealed and " +
      "belong to no relic.",
    "Every relic has exactly one counted pin. A pin in a pane counts for the relic of that pane.",
    "A pin on a seam counts only if the panes on both its sides are in the same relic. Between two relics it " +
      "counts for neither.",
  ],
  /** @type {Record<string, string>} */
  techniques: {
    "pins-part": "Two pins part",
    "one-way": "Only one way to grow",
    "too-large": "Too large",
    "whole-relic": "A whole relic",
    "walled-apart": "Walled apart",
    "only-pin": "The only pin in reach",
    "odd-area": "Count the pocket",
    "dead-end": "A dead end",
    "last-relic": "The last shape",
    "shared-panes": "What all shapes share",
    "stranded-pane": "Leave no pane stranded",
    "what-if": "What if?",
  },
  example: "m4x4_6740dg010ag9ac",
  exampleSolution: [
    [0, null, null, 1],
    [0, null, 1, 1],
    [0, 0, 2, 1],
    [null, 2, 2, 2],
  ],
  exampleNote:
    "The upper seam pin in the last column lies inside a relic, so it counts. The one below it lies between " +
    "two relics: it is a boundary pin, and counts for neither.",
  pictureNote: "A counted pin lights up, and a boundary pin stays dark.",
  terms:
    "The draft is the panes that you have gathered for your next relic. A wall stands between two relics, and a link " +
    "lies inside one. Linked panes are a group, and its shapes are the relics that it could still grow into.",
  ending:
    "A chart is solved the moment that every open pane is in a valid relic. A valid relic can still be in the " +
    "wrong place: if you are stuck, lift it.",
  /** @type {Control[]} */
  controls: [
    ["Tap a free pane", "Add it to the draft. The fourth pane places the relic, if it has exactly one counted pin."],
    ["Drag", "Add each pane that you pass, until a relic is placed."],
    ["Tap a draft pane", "Take it out of the draft."],
    ["Tap a relic", "Select it, or deselect it."],
    ["Lift relic, L", "Free the panes of the selected relic."],
    ["Right click, Menu key", "Take a pane out of the draft, or lift a relic. With Wall or Link, rub the note out."],
    ["Wall, Link", "Take the pencil, then tap seams or drag. Panes puts it down. The rules ignore notes."],
    ["W, A, S, D", "Take the seam above, left of, below or right of the focus from wall to link to nothing."],
    ["Arrows", "Move the focus through the open panes."],
    ["Space", "Add or remove the focused pane, or select its relic."],
    ["Enter", "Place the draft."],
    ["Backspace, Delete", "Drop the draft."],
  ],
  /** @type {Control[]} */
  tableControls: [["Restart, R", "Empty the window."]],
};
