// The muster's figures: a tap picks one, and another leaves it at home. The counts beside them are what is sent.
"use strict";

(() => {
  const boxOf = (row) => row.querySelector("[type=number]");
  const countOf = (row) => Math.max(Math.floor(boxOf(row).value) || 0, 0);
  // A defender's units are in two rows, the garrison's and those to send, and each can be in only one.
  const twinOf = (row) => [...document.querySelectorAll(".pick")].find((each) => each !== row && each.dataset.units === row.dataset.units);

  function light(row) {
    const figures = [...row.querySelectorAll(".fig")], lit = figures.filter((each) => "picked" in each.dataset);
    const dark = figures.filter((each) => !lit.includes(each)), count = countOf(row);
    for (const figure of lit.slice(count)) delete figure.dataset.picked;
    for (const figure of dark.slice(0, Math.max(count - lit.length, 0))) figure.dataset.picked = "";
  }

  function set(row, count) {
    boxOf(row).value = count;
    for (const type of ["input", "change"]) boxOf(row).dispatchEvent(new Event(type, { bubbles: true }));
  }

  document.addEventListener("click", ({ target }) => {
    const figure = target.closest(".pick .fig"), row = figure?.closest(".pick");
    if (!row) return;
    const most = Number(boxOf(row).max), twin = twinOf(row);
    set(row, Math.min(countOf(row), most) + (figure.toggleAttribute("data-picked") ? 1 : -1));
    if (twin && countOf(row) + countOf(twin) > most) set(twin, most - countOf(row));
  });
  document.addEventListener("input", ({ target }) => target.closest(".pick") && light(target.closest(".pick")));
  // Back, or a form that was kept, may have filled the boxes.
  addEventListener("pageshow", () => setTimeout(() => document.querySelectorAll(".pick").forEach(light)));
})();
