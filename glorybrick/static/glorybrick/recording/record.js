// Shows only the parts of the recording form that the battle being typed needs. It asks the site nothing.
// A part has `data-when`, naming a fact about the battle. One with anything typed or marked in it is never hidden.
"use strict";

document.addEventListener("DOMContentLoaded", () => {
  const form = document.querySelector("form.record"), all = (selector, within = form) => [...within.querySelectorAll(selector)];
  const { owners, headquarters, prisons } = JSON.parse(document.getElementById("record-ground").textContent);
  const cards = all(".record-force"), value = (name) => form.elements[name]?.value ?? "";
  const lookUp = (table, key) => Object.hasOwn(table, key) ? table[key] : "";

  function says(control) {
    if (control.type === "checkbox") return control.checked;
    if (control.name.endsWith(".damage")) return control.value !== control.defaultValue;
    if (control.name.endsWith(".fate")) return control.value !== "active" && !control.parentElement.querySelector(".stepper");
    return !["", "0"].includes(control.value.trim());
  }
  const isInUse = (part) => Boolean(part.querySelector(".error")) || all("input:not([type=hidden]), select", part).some(says);

  function battle() {
    const quest = value("kind") === "quest", place = quest ? "" : value("battlefield");
    const prison = quest ? lookUp(prisons, value("prisoner")) : place;
    const attacker = value("faction"), defender = quest && !prison ? value("defender") : lookUp(owners, prison);
    const fighting = cards.map(({ dataset }) => dataset.faction).filter((key) => [attacker, defender].includes(key) || value(`side.${key}`));
    const facts = new Set([
      ...fighting.map((key) => `in:${key}`), `defends:${defender}`, `at:${place}`, `prison:${prison}`,
      !quest && "ground", quest && !prison && "prize", headquarters.includes(place) && "treasure",
      !defender && (quest || place) && "locals", fighting.length + !defender > 2 && "crowd",
    ]);
    return { attacker, defender, facts, defendedBy: defender || (facts.has("locals") ? "locals" : "") };
  }

  function drawRow(row) {
    const fought = all(".record-posts input", row).reduce((sum, box) => sum + (Number(box.value) || 0), 0);
    const losses = row.querySelector(".record-losses");
    losses.hidden = !fought && !isInUse(losses);
    for (const box of all("[type=number]", losses)) box.max = fought;
  }

  function draw() {
    const { attacker, defender, facts, defendedBy } = battle();
    form.elements.defended_by.value = defendedBy;
    form.toggleAttribute("data-crowd", facts.has("crowd"));
    for (const part of all("[data-when]")) {
      const needed = facts.has(part.dataset.when);
      part.hidden = !needed && !isInUse(part);
      if (needed && "unfold" in part.dataset && !("shown" in part.dataset)) part.open = true;
      part.toggleAttribute("data-shown", needed);
    }
    for (const card of cards) {
      const role = card.dataset.faction === attacker ? "Attacker" : card.dataset.faction === defender ? "Defender" : "";
      card.toggleAttribute("data-leads", Boolean(role));
      Object.assign(card.querySelector("[data-role]"), { textContent: role, hidden: !role });
    }
    // Between two Factions there is no need to ask who did it.
    for (const losses of all(".record-losses")) losses.toggleAttribute("data-quiet", !all(".by-whom", losses).some(says));
    const rank = ({ dataset }) => [defender, attacker].indexOf(dataset.faction);
    const order = [...cards].sort((one, other) => rank(other) - rank(one)), holder = cards[0]?.parentElement;
    if (order.some((card, at) => holder.children[at] !== card)) holder.append(...order);
  }

  form.addEventListener("input", ({ target }) => {
    const row = target.closest(".record-row");
    if (row) drawRow(row);
  });
  form.addEventListener("change", ({ target }) => { if (!target.closest(".record-row")) draw(); });
  for (const button of all("[data-whole-army]")) {
    button.hidden = false;
    button.addEventListener("click", () => {
      const card = button.closest(".record-force"), defends = card.dataset.faction === battle().defender;
      for (const row of all(".record-row:not([data-unfit])", card)) {
        const [garrison, sent] = all(".record-posts input", row);
        [garrison.value, sent.value] = defends ? [row.dataset.count, 0] : [0, row.dataset.count];
        drawRow(row);
      }
      button.dispatchEvent(new Event("change", { bubbles: true }));
    });
  }
  // The copy that opens with no connection was drawn for whoever is next, whichever table's link led to it.
  const asked = "savedAt" in document.documentElement.dataset && new URLSearchParams(location.search).get("faction");
  if (cards.some(({ dataset }) => dataset.faction === asked)) form.elements.faction.value = asked;
  all(".record-row").forEach(drawRow);
  draw();
});
