// The tracker. A tap shows at once, and waits in the outbox, which sends taps in order and once each.
// What is on the screen is always the site's last drawing of the table, with the taps since foreseen on it.
"use strict";

(() => {
  const { reader } = Offline;
  const table = document.getElementById("table"), form = document.getElementById("taps"), notes = document.getElementById("tap-notes");
  const { taps: name, title } = table.dataset, STORED = `arrived:${reader}:${name}`;
  const SLOW = 1200, DICE_EVERY = 4000, PATIENCE = 15000;
  let drawn = table.cloneNode(true), waiting = [], refused = [], asked = 0;
  // Taps that the site has taken since that drawing. A saved copy of the page may be older than they are.
  let arrived = [];
  const isCopy = "savedAt" in document.documentElement.dataset;
  try {
    if (isCopy) arrived = JSON.parse(sessionStorage[STORED] ?? "[]");
    else sessionStorage.removeItem(STORED);
  } catch { /* storage is switched off */ }

  function setArrived(taps) {
    arrived = taps;
    try { sessionStorage[STORED] = JSON.stringify(taps); } catch { /* storage is switched off */ }
  }

  // In place, so that no finger, focus or open fold loses what it was on.
  function morph(shown, wanted) {
    if (shown.isEqualNode(wanted)) return;
    if (shown.nodeName !== wanted.nodeName || shown.id !== wanted.id) return shown.replaceWith(wanted);
    if (shown.nodeType !== Node.ELEMENT_NODE) return void (shown.nodeValue = wanted.nodeValue);
    for (const attribute of new Set([...shown.getAttributeNames(), ...wanted.getAttributeNames()])) {
      const value = wanted.getAttribute(attribute);
      if (attribute === "open" || value === shown.getAttribute(attribute)) continue;
      if (value === null) shown.removeAttribute(attribute);
      else shown.setAttribute(attribute, value);
    }
    const had = [...shown.childNodes], has = [...wanted.childNodes];
    has.forEach((child, index) => had[index] ? morph(had[index], child) : shown.append(child));
    for (const extra of had.slice(has.length)) extra.remove();
  }

  function draw() {
    const wanted = drawn.cloneNode(true);
    for (const tap of arrived) Foresee.tap(wanted, tap.waiting);
    for (const tap of waiting) for (const figure of Foresee.tap(wanted, tap.waiting)) figure.dataset.waiting = "";
    for (const tap of refused) if (tap.figure) wanted.querySelector(`#${tap.figure}`)?.setAttribute("data-refused", "");
    morph(table, wanted);
    const held = waiting.length && Date.now() - waiting[0].at >= SLOW;
    Outbox.fill(notes, [refused.length && Outbox.refusedTaps(refused), held && Outbox.waitingTaps(waiting)].filter(Boolean));
  }

  function readOutbox() {
    const taps = Outbox.taps().filter((tap) => tap.taps === name), kept = new Set(taps.map(({ key }) => key));
    const gone = waiting.filter(({ key }) => !kept.has(key)), wereRefused = refused.length;
    if (gone.length) setArrived([...arrived, ...gone]);
    waiting = taps.filter((tap) => tap.waiting);
    refused = taps.filter((tap) => tap.refused);
    draw();
    if (refused.length > wereRefused) redraw();
  }

  // The new mark to poll with; or nothing, if the site did not draw the page.
  async function redraw() {
    const shown = new Set(arrived), turn = ++asked;
    const options = { headers: { "X-Redraw": "yes" }, cache: "no-store", signal: AbortSignal.timeout?.(PATIENCE) };
    const answer = await fetch(location.pathname, options).catch(() => null);
    const html = answer?.ok && answer.headers.get("X-Reader") === (reader || "nobody") && await answer.text().catch(() => "");
    if (!html || turn !== asked) return undefined;
    const page = new DOMParser().parseFromString(html, "text/html"), fresh = page.getElementById("table");
    // The fighting is over, or this is no longer the reader's to track.
    if (fresh?.dataset.taps !== name || Boolean(page.getElementById("taps")) !== Boolean(form)) return location.assign(location.pathname);
    drawn = document.importNode(fresh, true);
    setArrived(arrived.filter((tap) => !shown.has(tap)));
    if (isCopy) document.querySelector("main > .notice.offline")?.remove();
    draw();
    return page.getElementById("live").dataset.poll;
  }

  function noteTool() {
    const { by, row } = form.elements;
    document.getElementById("tool-note").textContent = [row.checked && "whole row", by?.value && `by ${by.selectedOptions[0].text}`].filter(Boolean).join(", ");
  }

  form?.addEventListener("submit", (event) => {
    const button = event.submitter, words = button && Foresee.words(button, form.elements.tool.value);
    if (!words) return event.preventDefault();
    const nonce = crypto.getRandomValues(new Uint32Array(3)).join("-");
    const fields = [...new FormData(form)].filter(([field]) => !["csrfmiddlewaretoken", "nonce"].includes(field));
    const tap = {
      taps: name, about: title, title: words, figure: button.id, page: location.pathname, action: form.action,
      at: Math.max(Date.now(), ...waiting.map(({ at }) => at + 1)),
      waiting: [...fields, ["nonce", nonce], [button.name, button.value]],
    };
    if (!Outbox.write(`tap-${nonce}`, tap)) return;  // nothing can be kept, so it goes as any other form does
    event.preventDefault();
    form.elements.row.checked = false;
    noteTool();
    readOutbox();
    setTimeout(draw, SLOW + 100);
    Outbox.flush();
  });

  form?.addEventListener("change", ({ target }) => {
    noteTool();
    if (target.name === "tool" && target.value === "captured" && form.elements.by?.value === "") form.elements.by.focus();
  });

  // A touch outside a sheet puts it away, and so does picking a tool that needs nothing more.
  document.addEventListener("click", ({ target, detail }) => {
    const sheet = document.querySelector(".dock > [open]"), tool = detail && target.closest(".tools-in-hand .choice")?.control;
    const picked = tool && !(tool.value === "captured" && form.elements.by?.value === "");
    if (sheet && target.isConnected && (picked || !sheet.contains(target))) sheet.open = false;
  });
  document.addEventListener("keydown", ({ key }) => {
    const sheet = key === "Escape" && document.querySelector(".dock > [open]");
    if (!sheet) return;
    sheet.open = false;
    sheet.querySelector("summary").focus();
  });

  document.getElementById("camera")?.addEventListener("change", ({ target }) => target.files.length && target.form.requestSubmit());

  // A roll makes no entry, so the page is not told of one. An open dice sheet asks.
  const dice = document.getElementById("dice");
  async function watchDice() {
    if (!dice.open || document.hidden) return;
    const answer = await fetch(dice.lastElementChild.dataset.from, { headers: { "HX-Request": "true" }, cache: "no-store" }).catch(() => null);
    const html = answer?.ok ? await answer.text().catch(() => "") : "";
    const fresh = new DOMParser().parseFromString(html, "text/html").getElementById("rolls"), shown = document.getElementById("rolls");
    if (!(Number(fresh?.dataset.latest) > Number(shown.dataset.latest))) return;
    fresh.firstElementChild.classList.add("rolled");
    shown.replaceWith(fresh);
  }
  dice.addEventListener("htmx:sendError", () => {
    const roller = document.getElementById("roller");
    if (!roller.querySelector(".offline")) roller.prepend(Offline.notice("warning", "No connection.", "The site does the rolling, so try again, or use real dice."));
  });
  dice.addEventListener("toggle", watchDice);
  setInterval(watchDice, DICE_EVERY);

  document.addEventListener("live:moved", (event) => {
    event.preventDefault();
    redraw().then(event.detail.resume);
  });
  document.addEventListener("outbox", readOutbox);
  addEventListener("online", redraw);
  if (form) noteTool();
  readOutbox();
  if (isCopy) redraw();
})();
