// Keeps a television up to date with nobody at hand. It never leaves the page, and never stops asking.
"use strict";

(() => {
  const EVERY = 3000, PATIENCE = 10000, FAILURES_TOLD = 2;
  // The map's arranging and a few other changes do not move the pulse.
  const STALE = 5 * 60000;
  const trouble = document.getElementById("trouble"), screen = () => document.getElementById("screen");
  const ask = (address) => fetch(address, { redirect: "manual", cache: "no-store", signal: AbortSignal.timeout?.(PATIENCE) });
  let drawnAt = Date.now(), failures = 0;

  function tell(words) {
    Object.assign(trouble, { textContent: words, hidden: !words });
  }

  async function catchUp() {
    if (!failures && Date.now() - drawnAt < STALE && (await ask(screen().dataset.poll)).status === 204) return "";
    const answer = await ask(location.href);
    if (answer.type === "opaqueredirect" || [403, 404].includes(answer.status)) return "Not up to date: sign in again, or open the spectator link.";
    const fresh = new DOMParser().parseFromString(await answer.text(), "text/html").getElementById("screen");
    if (!fresh) throw new Error(`No screen, but ${answer.status}`);
    screen().replaceWith(fresh);
    drawnAt = Date.now();
    return "";
  }

  async function follow() {
    const fault = await catchUp().catch(() => "No connection. Trying again…");
    failures = fault ? failures + 1 : 0;
    tell(failures >= FAILURES_TOLD ? fault : "");
    setTimeout(follow, EVERY);
  }

  // Browsers allow this only over HTTPS, and let go of it whenever the tab is hidden.
  const stayAwake = () => navigator.wakeLock?.request().catch(() => {});
  document.addEventListener("visibilitychange", stayAwake);
  stayAwake();
  setTimeout(follow, EVERY);
})();
