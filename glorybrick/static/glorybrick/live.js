// Draws the page again when its game moves on, or offers to if that would lose anything.
"use strict";

(() => {
  const live = document.getElementById("live");
  const offer = live.firstElementChild;
  let { poll, seconds } = live.dataset;
  const QUIET = 2000;
  let edited = false, touchedAt = -QUIET, failures = 0, asking = false, changed = false, timer;
  const unfolded = new Set(document.querySelectorAll("details[open]"));

  document.addEventListener("input", () => { edited = true; });
  for (const type of ["pointerdown", "keydown", "wheel", "touchmove", "submit"]) {
    document.addEventListener(type, () => { touchedAt = performance.now(); }, { passive: true });
  }

  // Going back to a page refills its boxes with no input event.
  const refilled = (box) => box.matches("[type=checkbox], [type=radio]")
    ? box.checked !== box.defaultChecked
    : box.value.trim() !== box.defaultValue.trim();

  const inUse = () => edited
    || document.querySelector("[data-keep], .sending, dialog[open], main :is(a, button, summary):focus-visible")
    || document.activeElement.matches("input, textarea, select")
    || !getSelection().isCollapsed
    || [...document.querySelectorAll("details[open]")].some((each) => !unfolded.has(each))
    || [...document.querySelectorAll("textarea, input:not([type=hidden], [type=color], [type=range])")].some(refilled);

  // A page that comes back just as stale must not reload for ever.
  function isFirstReload() {
    try {
      if (sessionStorage.reloadedFrom === poll) return false;
      sessionStorage.reloadedFrom = poll;
    } catch { /* storage is switched off */ }
    return true;
  }

  function catchUp() {
    if (inUse()) offer.hidden = false;
    else if (performance.now() - touchedAt < QUIET) setTimeout(catchUp, 500);
    else if (isFirstReload()) location.reload();
    else offer.hidden = false;
  }

  // A page that can redraw itself cancels this, and then resumes the asking from its new mark.
  function announce() {
    const resume = (fresh = poll) => { poll = fresh; changed = false; timer = setTimeout(ask, seconds * 1000); };
    const detail = { resume, giveUp: () => { offer.hidden = false; } };
    if (document.dispatchEvent(new CustomEvent("live:moved", { cancelable: true, detail }))) catchUp();
  }

  async function ask() {
    clearTimeout(timer);
    if (document.hidden || asking || changed) return;
    asking = true;
    const status = await fetch(poll, { redirect: "manual", signal: AbortSignal.timeout?.(10000) })
      .then((answer) => answer.status, () => 503);
    asking = false;
    if (status >= 500 || status === 429) {
      if (++failures === 3) document.getElementById("unreachable").hidden = false;
    } else {
      if (failures >= 3) document.getElementById("unreachable").hidden = true;
      failures = 0;
      changed = status !== 204;
    }
    if (!changed) timer = setTimeout(ask, Math.min(seconds * 2 ** failures, 30) * 1000);
    else if (status === 200) announce();
    else offer.hidden = false;  // signed out, or no longer a member: what is on the page is all that they have
  }

  live.addEventListener("click", (event) => {
    if (event.target.closest("[data-later]")) offer.hidden = true;
    // A reload keeps the place on the page, where the link would go to its top.
    if (event.target.closest("[data-refresh]") && !("keep" in live.dataset)) {
      event.preventDefault();
      location.reload();
    }
  });
  document.addEventListener("visibilitychange", ask);
  timer = setTimeout(ask, seconds * 1000);
})();
