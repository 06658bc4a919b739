// Sends the card table's taps without leaving the page, and redraws it in place when the opponent moves.
"use strict";

(() => {
  const byId = (id) => document.getElementById(id);
  const spoken = () => `${byId("news").textContent} ${byId("question").textContent}`;
  let busy = false, pressed = false, taps = 0, keyboard = false;

  document.addEventListener("pointerdown", () => { pressed = true; keyboard = false; });
  for (const type of ["pointerup", "pointercancel"]) document.addEventListener(type, () => { pressed = false; });
  document.addEventListener("keydown", ({ key }) => {
    keyboard = true;
    if (key === "Escape" && !document.querySelector(":popover-open")) byId("cancel")?.click();
  });

  // End turn appears where the last button was, so the second half of a double tap must not press it.
  document.addEventListener("click", (event) => {
    if (event.detail > 1 && event.target.closest("#end-turn")) event.preventDefault();
  });

  const fetchPage = (address, options) => fetch(address, { ...options, signal: AbortSignal.timeout?.(15000) })
    .then(async (answer) => answer.status >= 500 ? null : new DOMParser().parseFromString(await answer.text(), "text/html"))
    .catch(() => null);

  function draw(page) {
    const old = byId("duel"), fresh = document.adoptNode(page.getElementById("duel"));
    const focused = document.activeElement.id, said = spoken();
    const reading = old.querySelector(":popover-open")?.id;
    const unfolded = [...old.querySelectorAll("details[open]")].map((each) => each.id);
    old.replaceWith(fresh);
    document.title = page.title;
    for (const id of unfolded) byId(id)?.setAttribute("open", "");
    byId(reading)?.showPopover();
    byId(focused)?.focus({ preventScroll: true });
    if (spoken() !== said) byId("announce").textContent = spoken();
  }

  // The keyboard goes on to whatever comes next: an answer, a lit card, or the end of the turn.
  function focusNext() {
    const next = [".refusal", ".answer", ".lit", "#end-turn"].map((each) => document.querySelector(`#duel ${each}`)).find(Boolean);
    if (keyboard || next?.matches(".refusal")) (next ?? byId("news")).focus();
  }

  document.addEventListener("submit", async (event) => {
    const form = event.target;
    if (!form.matches("#moves, #picks, #shadow-setting")) return;
    event.preventDefault();
    if (busy) return;
    busy = true;
    taps++;
    byId("duel").setAttribute("aria-busy", "true");
    const body = new URLSearchParams(new FormData(form)), { name, value } = event.submitter;
    if (name) body.set(name, value);
    const page = await (form.method === "post" ? fetchPage(form.action, { method: "POST", body }) : fetchPage(`${form.action}?${body}`));
    busy = false;
    byId("duel").removeAttribute("aria-busy");
    byId("unreachable").hidden = Boolean(page);
    if (!page) {
      const said = "No connection, so that tap got no answer. Your picks are kept: tap again.";
      byId("announce").textContent = byId("unreachable").querySelector("p").textContent = said;
      return;
    }
    if (!page.getElementById("duel")) return location.assign(form.action);  // signed out
    draw(page);
    if (!document.activeElement.matches(".stepping *, #shadow-setting *")) focusNext();
  }, { capture: true });

  document.addEventListener("live:moved", async (event) => {
    event.preventDefault();
    const { resume, giveUp } = event.detail, before = taps;
    const page = await fetchPage(byId("picks").action);
    if (!page || busy || pressed || taps !== before) return resume();
    const fresh = page.getElementById("duel");
    if (!fresh) return giveUp();
    // The news may be this page's own move, which is drawn already, perhaps with a card picked since.
    if (Number(fresh.dataset.step) > Number(byId("duel").dataset.step)) draw(page);
    if (!fresh.dataset.winner) resume(page.getElementById("live").dataset.poll);
  });
})();
