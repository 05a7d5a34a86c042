// The panel for a solved chart: the time, the server's verdict and the nickname.

import * as api from "./api.js";
import { button, byId, formatTime, html, present } from "./dom.js";
import { openPanel } from "./panels.js";
import { entryOf, player, setNickname } from "./storage.js";

const MAX_NAME = 24;

/** Sends the finish at once, since the server's clock is running. Returns a function that shows the panel. */
export function settle(attempt, look, { next, playAgain, changed }) {
  const time = html("p", { class: "result-time" });
  const standing = html("div", { class: "standing", role: "status" });
  const line = (...text) => html("p", {}, text);
  const tell = (text, setback, ...more) => {
    // The button that had the focus may be about to go.
    if (standing.contains(document.activeElement)) byId("panel-title").focus();
    time.textContent = formatTime(attempt.millis);
    standing.replaceChildren(...present([line(text), more]));
    changed(setback);
  };

  const send = async () => {
    tell("Verifying your solve…");
    try {
      const verdict = await attempt.finish();
      if (!verdict) tell(`This time is local-only: ${attempt.localReason}.`, null, firstTime(attempt));
      else if (!verdict.verified)
        tell(`This time is local-only. ${verdict.message}`, "Local-only: the server refused it.");
      else {
        const waited = verdict.millis !== attempt.millis;
        tell(
          verdict.is_best ? "Verified: this is the new public best!" : "Verified by the server.",
          null,
          waited && line(`Its public time is ${formatTime(verdict.millis)}, which includes the wait for the server.`),
          nameForm(attempt, verdict.name, changed),
        );
      }
    } catch (error) {
      if (error.refused) tell(`This time is local-only. ${error.message}`, "Local-only: the server refused it.");
      else {
        const text = `${error.message} Your time is local until it answers, and is sent again on your next visit.`;
        tell(text, "Local, until the server confirms it.", button("Send it again", send));
      }
    }
  };
  send();

  const actions = html(
    "div",
    { class: "actions" },
    next && html("a", { class: "button primary", href: next.link }, "Next chart"),
    button("Play again", playAgain),
    html("a", { class: "button", href: `#${look.name}` }, "Atlas"),
  );
  return () => openPanel("result", look.solvedTitle, time, standing, actions);
}

function firstTime(attempt) {
  const { first } = entryOf(attempt.chart);
  return !attempt.isFirst && first && html("p", {}, `Your first time, ${formatTime(first.millis)}, stands.`);
}

function nameForm(attempt, signedAs, changed) {
  const input = html("input", { id: "nickname", maxlength: MAX_NAME, required: true, autocomplete: "nickname" });
  input.value = player().name;
  const reply = html("p", { class: "small" }, "It is shown with your time while that is the best.");
  const confirm = (name) => reply.replaceChildren("Signed as ", html("bdi", {}, name), ".");
  if (signedAs) confirm(signedAs);
  const submit = async (event) => {
    event.preventDefault();
    try {
      const { name } = await api.name(attempt.card.id, attempt.token, input.value);
      setNickname(name);
      confirm(name);
      changed();
    } catch (error) {
      reply.textContent = error.message;
    }
  };
  const fields = html("div", { class: "fields" }, input, html("button", { type: "submit" }, "Sign"));
  return html("form", { submit }, html("label", { for: "nickname" }, "Your nickname"), fields, reply);
}
