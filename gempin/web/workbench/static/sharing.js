// @ts-nocheck
// Taking a chart out of the workbench: to the clipboard, the atlas, the file and the catalog.

import { announce, notify } from "../../common/static/page.js";
import { panel } from "../../common/static/panels.js";
import { button, html } from "../../npm/board/dom.js";
import { isSketch, textOf } from "./drawing.js";
import { ask, Question } from "./server.js";
import { fixed } from "./views.js";
import { field, refill, sentence } from "./widgets.js";

const tell = (title, ...lines) =>
  panel.open("confirm", title, ...lines.filter(Boolean).map((line) => html("p", {}, line)));

function copyable(label, text) {
  const box = html(
    "textarea",
    { readonly: true, rows: Math.min(11, text.trim().split("\n").length), wrap: "off" },
    text,
  );
  const copy = button("Copy", async () => {
    box.select();
    const said = await navigator.clipboard.writeText(text).then(
      () => "Copied",
      () => "Press Ctrl+C",
    );
    refill(copy, said);
    announce(said);
  });
  return html("div", { class: "copyable" }, field(label, box), copy);
}

/**
 * The text with the two comments that show whether it was cut short.
 * @param {string} text
 * @param {[string, string]} endMark
 */
const withEndMark = (text, [promise, end]) =>
  `${text.replace(/^.*\n((title|author):.*\n)*/, (head) => `${head}${promise}\n`)}${end}\n`;

export function openShare({ drawing, setup }) {
  const text = textOf(drawing);
  const more = html("div");
  const question = new Question("forms", () => {
    const { code, penpa, checkingLink, error } = question.answer;
    const forms = [
      ["Code", code],
      ["Penpa+ link", penpa],
      ["Penpa+ link that tells a tester when they are done. It holds the answer.", checkingLink],
    ].filter(([, form]) => form);
    more.append(...forms.slice(more.children.length).map((form) => copyable(...form)));
    if (error) more.append(html("p", {}, sentence(error)));
  });
  if (isSketch(drawing))
    more.append(html("p", {}, "A sketch has only its text. A final chart also has a code and links."));
  else question.ask({ text });
  panel.open("wide", "Share", copyable("Text", withEndMark(text, setup.endMark)), more);
}

export async function testPlay({ drawing }) {
  if (isSketch(drawing)) return tell("Test-play", "A sketch cannot be played. Make it final, or have it finished.");
  // A browser lets a page open a tab only in direct answer to a click.
  const tab = open("", "_blank");
  try {
    const [{ code }] = (await ask("read", { text: textOf(drawing) })).drawings;
    tab.location = new URL(`play/${code}/#${code}`, location);
  } catch (error) {
    tab?.close();
    tell("Test-play", tab ? sentence(error.message) : "Your browser would not open a new tab.");
  }
}

/** While a fix is previewed, the board and the drawing differ, so the designer says which is meant. */
export function save(bench, how) {
  const fix = bench.previewed;
  const saveAs = (drawing) => () => {
    bench.change(drawing);
    write(bench, how);
  };
  if (!fix) return write(bench, how);
  panel.choose(
    "Save with this fix?",
    `The board shows a preview that you have not taken: ${fix.edits.join(", ")}.`,
    ["Take it and save", saveAs(fixed(bench.drawing, fix))],
    ["Save without it", saveAs(bench.drawing)],
    ["Cancel"],
  );
}

/** With no `how`, the drawing takes the place of the chart in the file that it came from. */
async function write(bench, how, stamp) {
  if (bench.isSaving) return;
  const { setup, place } = bench;
  const [text, { key }] = [textOf(bench.drawing), bench.keeper];
  const was = (bench.savedTo ?? setup.output) === setup.output ? bench.savedText : undefined;
  bench.isSaving = true;
  try {
    const reply = await ask("save", { text, tags: bench.drawing.tags, was, place, how, stamp });
    setup.file = reply.file;
    // Another drawing may have been opened meanwhile.
    if (key !== bench.keeper.key) return bench.keep();
    if (reply.warning) {
      bench.keep();
      const add = reply.file.drawings.length > 0 && ["Add to the file", () => write(bench, "add")];
      const overwrite = ["Overwrite", () => write(bench, "overwrite", reply.file.stamp)];
      return panel.choose("Save to this file?", reply.warning, ...[add, ["Keep the file"], overwrite].filter(Boolean));
    }
    Object.assign(bench, { stamp: reply.file.stamp, savedText: text, savedTo: setup.output, place: reply.place });
    bench.keep();
    notify("lost", "");
    announce(`Saved to ${setup.output}.`);
  } catch (error) {
    tell("Not saved", error.message);
  } finally {
    bench.isSaving = false;
  }
}

/** An id is for good, so it is asked about first. */
export function addToCatalog(bench) {
  const { catalog, output } = bench.setup;
  const text = textOf(bench.drawing);
  const add = async () => {
    notify("news", catalog ? "Proving the chart…" : "");
    try {
      const { id, grade, state, refusal, warning, slog } = await ask("add", { text, tags: bench.drawing.tags });
      if (refusal) return tell("Not added", `The catalog refuses this chart: ${refusal}.`);
      if (!output) bench.savedText = text;
      bench.keep();
      tell(
        "Added to the catalog",
        ["Its id is ", html("b", {}, id), `, and its grade is ${grade}.`],
        state === "held" && "It is held: no player sees it until you schedule or release it.",
        warning && sentence(warning),
        slog && `It is a slog: ${slog}.`,
      );
    } catch (error) {
      tell("Not added", error.message);
    } finally {
      notify("news", "");
    }
  };
  if (!catalog) add();
  else
    panel.choose(
      "Add to the catalog?",
      `The chart gets an id in ${catalog} that never changes.`,
      ["Add", add],
      ["Cancel"],
    );
}
