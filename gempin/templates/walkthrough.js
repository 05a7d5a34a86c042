// @ts-nocheck
// Shows one picture at a time. Without this script, the page shows them all.

const figures = [...document.querySelectorAll("figure")];
const sections = [...document.querySelectorAll("section")];
const bars = [...document.querySelectorAll(".profile a")];
const make = (tag, properties) => Object.assign(document.createElement(tag), properties);

const slider = make("input", { type: "range", min: 0, max: figures.length - 1, value: 0, ariaLabel: "Step" });
const back = make("button", { textContent: "‹ Back", onclick: () => show(slider.valueAsNumber - 1) });
const next = make("button", { textContent: "Next ›", onclick: () => show(slider.valueAsNumber + 1) });
const key = make("dialog", { ariaLabel: "Key to the signs" });
const charts = make("select", { ariaLabel: "Chart", hidden: sections.length < 2 });

function show(index) {
  slider.value = index;
  const figure = figures[slider.valueAsNumber];
  for (const part of [...figures, ...sections]) part.classList.toggle("away", !part.contains(figure));
  charts.selectedIndex = sections.indexOf(figure.parentElement);
  const start = figures.slice(0, slider.valueAsNumber + 1).findLast((each) => each.id);
  const isEnd = figure.nextElementSibling.tagName !== "FIGURE";
  for (const bar of bars) bar.ariaCurrent = !isEnd && bar.hash === `#${start?.id}` ? "step" : null;
  back.ariaDisabled = figure === figures[0];
  next.ariaDisabled = figure === figures.at(-1);
  history.replaceState(null, "", `#${slider.value}`);
}

function showKey() {
  const close = make("button", { textContent: "Close", onclick: () => key.close() });
  key.replaceChildren(sections[charts.selectedIndex].querySelector(".key").cloneNode(true), close);
  key.showModal();
}

for (const section of sections) {
  charts.append(new Option(section.querySelector("bdi").textContent));
  section.classList.toggle("large", section.querySelector("svg").viewBox.baseVal.width > 400);
}
charts.onchange = () => show(figures.indexOf(sections[charts.selectedIndex].querySelector("figure")));
for (const bar of bars) {
  bar.onclick = (event) => {
    event.preventDefault();
    show(figures.indexOf(document.querySelector(bar.hash)));
  };
}
slider.oninput = () => show(slider.valueAsNumber);

addEventListener("keydown", (event) => {
  const step = { ArrowLeft: -1, ArrowRight: 1, Home: -figures.length, End: figures.length }[event.key];
  if (!step || key.open || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  show(slider.valueAsNumber + step);
});

const controls = make("nav");
controls.append(back, next, slider, charts, make("button", { textContent: "Key", onclick: showKey }));
document.querySelector("main").before(controls, key);
document.querySelector("main").ariaLive = "polite";
/** An address names a picture by its number, or a step by its id. */
const showNamed = () =>
  show(Number(location.hash.slice(1)) || figures.findIndex((each) => each.id && `#${each.id}` === location.hash));
addEventListener("hashchange", showNamed);
showNamed();
