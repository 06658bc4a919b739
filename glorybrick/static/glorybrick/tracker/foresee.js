// Shows on the tracker what a tap will do, before the site has it. As there, a tap counts only if its figure, token
// or turn stands as the tap says, so it does no harm to foresee one that the page shows already.
"use strict";

const Foresee = (() => {
  const all = (within, selector) => [...within.querySelectorAll(selector)];
  const pressed = (table, name, value) => all(table, `button[name=${name}]`).find((each) => each.value === value);
  const STANDING = ".fig[data-fate=active]";

  // As `battles.tracker.taps.after`.
  function after(figure, tool) {
    const { fate } = figure.dataset, damage = Number(figure.dataset.damage), { brought, most } = figure.closest(".troop").dataset;
    if (tool === "mend") return [fate, Math.max(damage - 1, brought)];
    if (tool === "damage") return fate !== "destroyed" && damage < most ? [fate, damage + 1] : ["destroyed", damage];
    if (tool === "knock") return [fate === "active" ? "destroyed" : "active", damage];
    return [fate === tool ? "active" : tool, damage];
  }

  const nameOf = (figure) => figure.getAttribute("aria-label").replace(/: [^:]*$/, "");
  const stateOf = (fate, damage) => (fate === "active" ? "standing" : fate) + (damage && fate !== "destroyed" ? `, with ${damage}″ of damage` : "");

  function place(figure, fate, damage) {
    figure.setAttribute("aria-label", `${nameOf(figure)}: ${stateOf(fate, damage)}`);
    Object.assign(figure.dataset, { fate, damage });
  }

  function strike(table, fields) {
    const tapped = pressed(table, "tap", fields.get("tap"));
    if (!tapped) return [];
    const [fate, damage] = after(tapped, fields.get("tool")), force = tapped.closest(".force"), troop = tapped.closest(".troop");
    const alike = ({ dataset }) => dataset.fate === tapped.dataset.fate && dataset.damage === tapped.dataset.damage;
    const struck = fields.has("row") ? all(troop, ".fig").filter(alike) : [tapped];
    for (const figure of struck) {
      place(figure, fate, damage);
      figure.value = [figure.value.split(":")[0], fate, damage].join(":");
    }
    force.querySelector(".force-count b").textContent = all(force, STANDING).length;
    return struck;
  }

  function strikeLocals(table, fields) {
    const force = table.querySelector("#force-locals"), [had, lost] = fields.get("locals").split(":").map(Number);
    if (Number(force?.dataset.lost) !== had) return [];
    const value = Number(force.dataset.value), step = Number(force.dataset.step);
    force.dataset.lost = lost;
    force.querySelector(".force-count b").textContent = `${value - lost}Ü`;
    return all(force, ".fig").filter((figure, index) => {
      const down = lost >= Math.min((index + 1) * step, value), was = figure.dataset.fate;
      place(figure, down ? "destroyed" : "active", 0);
      figure.value = `${lost}:${down ? Math.max(lost - step, 0) : Math.min(lost + step, value)}`;
      return figure.dataset.fate !== was;
    });
  }

  function spend(table, fields) {
    const pile = pressed(table, "benny", fields.get("benny"));
    if (!pile) return [];
    const [holder, had] = pile.value.split(":"), left = had - 1;
    Object.assign(pile, { value: `${holder}:${left}`, disabled: !left });
    pile.querySelector("b").textContent = `${left} ${left === 1 ? "Benny" : "Bennies"}`;
    all(pile, ".tokens i")[left]?.setAttribute("data-spent", "");
    return [];
  }

  function pass(table, fields) {
    const button = pressed(table, "turn", fields.get("turn")), turn = table.querySelector("#turn");
    if (!button) return [];
    const ahead = turn.dataset.ahead.split(" "), forceOf = (key) => table.querySelector(`#force-${key.replace("!", "")}`);
    const next = ahead.findIndex((key) => forceOf(key)?.querySelector(STANDING)), key = ahead[next] ?? "";
    turn.dataset.ahead = next < 0 ? "" : ahead.slice(next + 1).join(" ");
    button.value = Number(button.value) + 1;
    turn.querySelector(".turn-number").textContent = `Turn ${button.value}${key.endsWith("!") ? " · Rush!" : ""}`;
    turn.querySelector(".turn-owner").textContent = forceOf(key)?.getAttribute("aria-label") ?? "";
    for (const force of all(table, ".force")) force.toggleAttribute("data-turn", force === forceOf(key));
    for (const link of all(table, ".turn-order [data-key]")) {
      if (link.dataset.key === key.replace("!", "")) link.setAttribute("aria-current", "true");
      else link.removeAttribute("aria-current");
    }
    return [];
  }

  // Changes the table, and returns the figures that it moved.
  function tap(table, sent) {
    const fields = new Map(sent);
    const deed = fields.has("benny") ? spend : fields.has("turn") ? pass : fields.has("locals") ? strikeLocals : strike;
    return deed(table, fields);
  }

  // What a press of this button would be, in words; or nothing, if it would change nothing.
  function words(button, tool) {
    if (button.name === "benny") return "Spend a Benny";
    if (button.name === "turn") return `End turn ${button.value}`;
    if (button.name === "locals") return nameOf(button);
    const [fate, damage] = after(button, tool);
    return button.value.endsWith(`:${fate}:${damage}`) ? "" : `${nameOf(button)} ${stateOf(fate, damage)}`;
  }

  return { tap, words };
})();
