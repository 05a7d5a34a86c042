// The types of the plain data that goes in and out. It is the same JSON as in Python.

/** @typedef {readonly [row: number, column: number]} Cell Both count from 0. */
/** @typedef {"top" | "right" | "bottom" | "left"} Side */
/** @typedef {"gem" | "stone" | "clear"} Brush */
/** @typedef {"resumed" | "checked" | "hinted" | "expired" | "overlong"} LocalReason Why an attempt sets no record. */

/** @typedef {{cell: Cell, may: string}} CellMark What a cell may hold: some of `.`, `o` and `*`, in that order. */
/** @typedef {{seam: readonly [Cell, Cell], is: "wall" | "link"}} SeamMark */
/** @typedef {CellMark | SeamMark} Mark */

/** @typedef {{id?: string, title?: string, author?: string, tags?: readonly string[]}} Labels */
/** @typedef {{game: "gyoku", size: number} & Record<Side, (number | null)[]>} GyokuJSON */
/** @typedef {{game: "marker", rows: number, cols: number, sealed: Cell[], pins: Cell[], seams: Cell[][]}} MarkerJSON */
/** @typedef {(GyokuJSON | MarkerJSON) & Labels} ChartJSON */

/**
 * An entry of the log.
 * @typedef {readonly ["tap" | "clear" | "note", Cell]
 *   | readonly ["drag" | "place", readonly Cell[]]
 *   | readonly ["place", Cell, "gem" | "stone"]
 *   | readonly ["draw" | "rub-out", readonly Mark[]]
 *   | readonly ["follow", readonly Mark[], readonly Cell[]]
 *   | readonly ["press", string, boolean]
 *   | readonly ["rewind", number]
 *   | readonly ["brush", Brush]
 *   | readonly ["dim", Side, number]
 *   | readonly ["undo" | "redo" | "restart" | "hint" | "checkpoint" | "go-back" | "check" | "lift" | "deselect"]
 * } Move
 */

/** @typedef {{reason: string, message: string}} Refusal Why a move changed nothing: for programs, and for the player. */

/**
 * Python's `Game.state()`.
 * @typedef {object} State
 * @property {Cell} focus
 * @property {boolean} solved
 * @property {LocalReason[]} local_reasons
 * @property {boolean} can_undo
 * @property {boolean} can_redo
 * @property {Mark[]} [pencil] The notes that `notes` does not list, if there are any.
 * @property {string[]} [rows] Gyokuseki's board: `.` is empty, `o` a stone and `*` a gem.
 * @property {Cell[]} [notes] Gyokuseki's cells that are noted as empty.
 * @property {Brush} [brush] Gyokuseki's.
 * @property {[Side, number][]} [dimmed] Gyokuseki's numbers that are dimmed, if there are any.
 * @property {Cell[][]} [relics] Unique Marker's, as are all that follow.
 * @property {Cell[]} [draft]
 * @property {number} [draft_pins]
 * @property {Cell[] | null} [selected]
 * @property {Cell[][]} [lit_pins]
 */

/** @typedef {{cells: Cell[], count: number, number: number | null, endsAtGem: boolean}} Trace A number's sightline. */

/**
 * @typedef {object} Conflict
 * @property {string} text
 * @property {Cell[]} cells
 * @property {boolean} broken False if its line only lacks stones.
 * @property {Side | null} side With `index`, the number at fault, if it is one.
 * @property {number | null} index
 */

/** @typedef {{cells: Cell[], holds?: string, strands?: Cell}} Case A possibility that a step weighs. */

/**
 * @typedef {object} Step
 * @property {string} technique
 * @property {string} text
 * @property {Cell[]} cells
 * @property {Cell[]} focus
 * @property {Mark[]} marks
 * @property {Case[]} [cases]
 * @property {Mark} [suppose] With `chain`, for a what-if.
 * @property {Step[]} [chain]
 */

/**
 * Python's `Hint.to_dict()`.
 * @typedef {object} Hint
 * @property {"step" | "mistake" | "stuck" | "impossible" | "solved" | "timeout"} kind
 * @property {string} text
 * @property {Cell[]} cells
 * @property {Cell[]} targets
 * @property {string} marks
 * @property {Mark[]} notes
 * @property {Step | null} step
 * @property {Step[]} steps
 * @property {{cells: Cell[], name: string, note: Mark | null}[]} wrong
 * @property {number} rewind
 */

/** @typedef {{code: string, log: readonly Move[]}} Attempt A chart, and the moves that were made on it. */

export {};
