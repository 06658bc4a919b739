// Redraws the table in place when somebody else moves, and keeps the move that is being typed.
"use strict";

(() => {
  const byId = (id) => document.getElementById(id);
  let touches = 0, pressed = false;

  // Case, accents and the shape of a quote do not count.
  const folded = (text) => text.normalize("NFKD").toLowerCase().replace(/[\u0300-\u036f]/g, "").replace(/[‘’ʼ]/g, "'").replace(/[“”]/g, '"');

  function narrow(box) {
    const sought = folded(box.value.trim());
    for (const tile of box.nextElementSibling.children) {
      tile.hidden = !folded(tile.textContent).includes(sought) && !tile.querySelector(":checked");
    }
  }

  document.addEventListener("input", ({ target }) => {
    touches++;
    if (target.matches(".find")) narrow(target);
  });
  document.addEventListener("pointerdown", () => { pressed = true; });
  for (const type of ["pointerup", "pointercancel"]) document.addEventListener(type, () => { pressed = false; touches++; });

  // Enter in a die's box uses the dice. Anywhere else it puts a phone's keyboard away, to show the odds.
  document.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || !event.target.matches("#move input")) return;
    event.preventDefault();
    if (event.target.matches(".own-dice input") && event.target.value.trim()) byId("go").click();
    else {
      byId("go").focus();
      byId("preview").scrollIntoView({ block: "nearest" });
    }
  });

  function replace(old, fresh) {
    const focused = document.activeElement;
    const { id, selectionStart, selectionEnd } = focused;
    const href = focused.getAttribute("href");
    const keyOf = (each) => each.id || each.querySelector("summary").textContent;
    const unfolded = new Set([...old.querySelectorAll("details[open]")].map(keyOf));
    const scrolled = [...old.querySelectorAll(".targets")].map((each) => each.scrollTop);
    old.replaceWith(fresh);
    for (const each of fresh.querySelectorAll("details")) each.open ||= unfolded.has(keyOf(each));
    for (const { id, value } of old.querySelectorAll(".find")) {
      if (byId(id)) narrow(Object.assign(byId(id), { value }));
    }
    fresh.querySelectorAll(".targets").forEach((each, n) => { each.scrollTop = scrolled[n] ?? 0; });
    htmx.process(fresh);
    const again = byId(id) ?? [...fresh.querySelectorAll("a")].find((each) => each.getAttribute("href") === href);
    again?.focus({ preventScroll: true });
    if (again && selectionStart != null) again.setSelectionRange(selectionStart, selectionEnd);
  }

  // The form is sent along, so that it comes back as typed, with fresh targets and odds.
  async function redraw(resume, giveUp) {
    const form = byId("move"), before = touches;
    const sent = form ? { method: "POST", body: new URLSearchParams(new FormData(form)) } : {};
    const text = await fetch(byId("tracker").dataset.here, sent).then((answer) => answer.text(), () => "");
    const page = new DOMParser().parseFromString(text, "text/html");
    const fresh = page.getElementById("tracker");
    if (!fresh) return text ? giveUp() : resume();
    if (touches !== before || pressed || document.querySelector(".sending")) return resume();
    replace(byId("tracker"), document.adoptNode(fresh));
    document.title = page.title;
    byId("announce").textContent = fresh.querySelector(".last-said p").textContent;
    resume(page.getElementById("live").dataset.poll);
  }

  document.addEventListener("live:moved", (event) => {
    event.preventDefault();
    redraw(event.detail.resume, event.detail.giveUp);
  });
})();
