// What each game supplies to the board, as types. The games are in ../games.

/** @import {Move} from "../engine/data.js" */
/** @import {Fault, Place} from "../engine/gyoku-rules.js" */
/** @import {AnyPlay} from "../engine/play.js" */
/** @import {Desk} from "./desk.js" */
/** @import {Children} from "./dom.js" */
/** @import {Hand, Point} from "./pointer.js" */
/** @import {Words} from "./talk.js" */

/**
 * What a hint shows on the board: cells that are lit, and marks in each ink.
 * @template M A mark.
 * @typedef {object} HintPicture
 * @property {any} [position] It is shown in place of the game's own.
 * @property {number[]} [hinted]
 * @property {number[]} [subject]
 * @property {number[]} [mistaken]
 * @property {number[]} [case]
 * @property {number[]} [stranded]
 * @property {M[]} [earlier]
 * @property {M[]} [wrongNotes]
 * @property {M[]} [supposed]
 * @property {M[]} [suggested]
 * @property {boolean} [isSupposed] Whether what is suggested rests on what is supposed.
 */

/**
 * What is shown on top of the board for a while.
 * @template M
 * @typedef {{trace?: Place, conflicts?: Fault[], hint?: HintPicture<M>}} Overlay
 */

/** @typedef {"gem" | "stone" | "pane" | "relic" | "erase" | "refused" | "solved"} Cue What a move may sound like. */

/**
 * A game's buttons and keys, for one board.
 * @typedef {object} Tools
 * @property {HTMLElement} main The row of brushes.
 * @property {HTMLButtonElement[]} extra Those that stand beside Undo.
 * @property {Record<string, () => void>} keys
 * @property {() => Hand} hand What the pointer does with the tool that is chosen.
 * @property {(point: Point) => Move} [longPress]
 * @property {(key: string) => Move | null} keyMove What a key does in place of being pressed.
 * @property {() => void} show
 * @property {() => Words & {status: string}} talk
 */

/**
 * @template {AnyPlay} G
 * @typedef {object} View
 * @property {G["chart"]["game"]} name
 * @property {import("../games/words.js").About} about
 * @property {(chart: G["chart"], solution: unknown[]) => SVGElement} example A solved chart, for Help.
 * @property {new (chart: G["chart"]) => G} Play
 * @property {number} margin Around the grid, in cells.
 * @property {RegExp} keys Those that the engine takes.
 * @property {(desk: Desk<G>) => Tools} tools
 * @property {(chart: G["chart"], position: G["position"], overlay?: Extras<G>) => SVGElement} draw
 * @property {(game: G, cell: number) => string} describe For screen readers.
 * @property {(game: G) => string} describeTools
 * @property {(before: G["position"], after: G["position"]) => Cue} cueOf
 * @property {(before: G["position"], after: G["position"]) => boolean} endsStroke
 * @property {(position: G["position"]) => {noun: string}[]} countables Each thing on the board.
 * @property {(game: G, cells: number[]) => string} placeOf
 * @property {(game: G, mark: MarkOf<G>) => string} nameOf
 * @property {(game: G, mark: MarkOf<G>) => boolean} shows Whether the board already says what the mark does.
 * @property {(game: G, cells: number[]) => boolean} isFilled Whether a hint's targets need nothing beyond its marks.
 * @property {(position: G["position"]) => Map<unknown, string>} entries What each place holds.
 * @property {(marks: MarkOf<G>[], cells: number[]) => Map<unknown, string>} entriesOf The same, for a hint.
 * @property {(held?: string, wanted?: string) => boolean} isOnTheWay Whether a tap or a key leads from one to the other.
 * @property {(ink?: string) => [Children, string][]} legend
 * @property {(ink: string) => Children} sample
 */

/**
 * @template {AnyPlay} G
 * @typedef {ReturnType<G["readMark"]>} MarkOf
 */

/**
 * `before` is the position that was drawn last.
 * @template {AnyPlay} G
 * @typedef {Overlay<MarkOf<G>> & {before?: G["position"], selected?: number[] | null}} Extras
 */

export {};
