// Keeps the reader's place. When a form is answered by the page that it was sent from, the folds that were open
// are opened, the form lies where it lay, and what the site said about it is pinned in view.
"use strict";

(() => {
  const main = document.querySelector("main");
  const FRESH_EACH_TIME = /^(csrfmiddlewaretoken|nonce|quoted.*)$/, LONG_ENOUGH = 6000;
  const all = (selector) => [...main.querySelectorAll(selector)];
  const top = (element) => element.getBoundingClientRect().top;

  // Another round, phase or step is another page, though its address is the same.
  const scene = () => JSON.stringify([location.pathname, ...[...document.querySelectorAll(".banner, h1, [aria-current=step]")].map((each) => each.textContent)]);

  // Names that outlast a purchase, which changes the figures in a summary. Like things are told apart by their order.
  function named(elements, nameOf) {
    const counts = new Map();
    return new Map(elements.map((each) => {
      const name = each.getAttribute("id") || nameOf(each);
      counts.set(name, (counts.get(name) ?? 0) + 1);
      return [`${name} ${counts.get(name)}`, each];
    }));
  }
  const folds = () => named(all("details:not(.ask-first, .menu)"), (fold) => fold.querySelector("summary")?.textContent.replace(/[\d\s.,]+/g, ""));
  const forms = () => named(all("form"), (form) => [...form.querySelectorAll("[type=hidden]")]
    .filter(({ name }) => !FRESH_EACH_TIME.test(name)).map(({ value }) => value.slice(0, 80)).join());

  function remember(sent) {
    const open = [...folds()].filter(([, fold]) => fold.open).map(([name]) => name);
    try {
      sessionStorage.place = JSON.stringify({ scene: scene(), open, sent });
    } catch { /* storage is switched off */ }
  }

  function recall() {
    try {
      const place = JSON.parse(sessionStorage.place ?? "null");
      sessionStorage.removeItem("place");
      return place?.scene === scene() ? place : null;
    } catch { return null; }
  }

  // The form may have gone, as when the last of something is bought. Then what lay round it stands in.
  function whereIs(form, button) {
    const round = [];
    for (let each = form; (each = each.parentElement?.closest("main [id]"));) round.push([each.id, top(each)]);
    return {
      form: [...forms()].find(([, each]) => each === form)?.[0], at: top(form), round, scrolled: scrollY,
      high: top(button) < innerHeight / 2, byKeyboard: button.matches(":focus-visible"),
    };
  }

  function returnTo(sent, said) {
    const form = forms().get(sent.form);
    const marks = [[form, sent.at], ...sent.round.map(([id, at]) => [document.getElementById(id), at])];
    const [mark, at] = marks.find(([each]) => each?.getClientRects().length) ?? [];
    scrollTo(scrollX, sent.scrolled);  // first, since a form that is fixed to the screen marks no place
    scrollTo(scrollX, mark && (mark === form || sent.scrolled) ? scrollY + top(mark) - at : sent.scrolled);
    const wrong = main.querySelector("[aria-invalid=true], .error");
    wrong?.scrollIntoView({ block: "nearest" });
    if (top(said) < 0) said.classList.add("pinned", sent.high && !wrong ? "pinned-low" : "pinned-high");
    // One that lies in a card can be pinned only within it.
    if (top(said) < 0 || top(said) > innerHeight) said.scrollIntoView({ block: "center" });
    if (form && sent.byKeyboard) Object.assign(form, { tabIndex: -1 }).focus({ preventScroll: true });
  }

  const place = recall(), refusal = main.querySelector(".refusal"), said = refusal ?? document.getElementById("said");
  // A page that says nothing, such as a preview, has something new to be read from its top.
  const answered = Boolean(place?.sent && said);
  if (answered || (place && performance.getEntriesByType("navigation")[0]?.type === "reload")) {
    for (const [name, fold] of folds()) if (place.open.includes(name)) fold.open = true;
  }
  if (answered) {
    returnTo(place.sent, said);
    const unpin = () => said.classList.remove("pinned");
    for (const type of ["click", "input"]) document.addEventListener(type, unpin);
    if (!refusal && !said.querySelector(".notice-error, .notice-warning")) setTimeout(unpin, LONG_ENOUGH);
  }

  let sent = null, touched = false;
  for (const type of ["pointerdown", "keydown", "wheel"]) document.addEventListener(type, () => { touched = true; }, { passive: true });
  addEventListener("pageshow", ({ persisted }) => {
    sent = null;
    // By now the browser has gone to the address's anchor, and the page has its full height.
    if (answered && !persisted && !touched) returnTo(place.sent, said);
    refusal?.focus({ preventScroll: answered });
  });
  document.addEventListener("submit", ({ target: form, submitter }) => {
    sent = main.contains(form) && form.getAttribute("method")?.toLowerCase() === "post" ? whereIs(form, submitter ?? form) : null;
    remember(sent);
  }, true);
  addEventListener("pagehide", () => remember(sent));
})();
