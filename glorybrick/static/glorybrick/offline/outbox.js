// Stores each account's drafts, and sends those that wait for a connection. It needs no HTTPS.
// A draft is {title, page, action, at, typed, fields, words}, and may have:
//   waiting  the very fields to send, so that sending twice is one command
//   unsure   fields that were sent and never answered
//   refused  why the site did not take it
//   unsent   it is any other form that got no answer, and sending.js looks after it
//   taps     it is one of many taps on the table of this name, which are told together, and only if something is amiss
"use strict";

const Outbox = (() => {
  const { reader, element, notice, when, isTick } = Offline;
  const PREFIX = `draft:${reader}:`, RETRY = 10000, PATIENCE = 5000, LONGEST = 45000, MONTH = 30 * 864e5, MOST_CAUSES = 5;
  const NOT_TAKEN = "The site wants you to look at it again.";
  const tray = element("div", { id: "outbox", className: "stack" });
  const sending = new Set(), sent = [];
  const onPage = () => document.querySelector("form[data-draft]")?.dataset.draft;
  let signedOut = false, flushing = false;

  function keys() {
    try {
      return reader ? Object.keys(localStorage).filter((key) => key.startsWith(PREFIX)).map((key) => key.slice(PREFIX.length)) : [];
    } catch { return []; }
  }

  function read(key) {
    try { return JSON.parse(localStorage.getItem(PREFIX + key)); } catch { return null; }
  }

  // False if storage is full or switched off.
  function write(key, draft) {
    try {
      if (draft) localStorage.setItem(PREFIX + key, JSON.stringify(draft));
      else localStorage.removeItem(PREFIX + key);
      return true;
    } catch { return false; }
  }

  function amend(key, changes) {
    const draft = read(key);
    if (draft) write(key, { ...draft, ...changes });
  }

  // Who is signed in, and a fresh CSRF token. It throws if the site is out of reach.
  const sender = async (patience) => (await fetch("/offline/sender/", { signal: AbortSignal.timeout?.(patience) })).json();

  // Nothing if the site is out of reach, or the drafts' owner is not signed in.
  async function token() {
    try {
      const now = await sender(PATIENCE);
      signedOut = now.reader !== reader;
      return signedOut ? null : now.token;
    } catch { return null; }
  }

  async function post(action, fields, csrf, purpose) {
    const answer = await fetch(action, {
      method: "POST",
      body: new URLSearchParams([...fields, ["csrfmiddlewaretoken", csrf]]),
      headers: { "X-Outbox": purpose },
      signal: AbortSignal.timeout?.(LONGEST),
    });
    if (answer.headers.get("Content-Type") === "application/json" && answer.ok) return answer.json();
    // Only the site's own pages name their reader. Anything else is the hall's router, or a passing fault.
    if (!answer.headers.has("X-Reader") || answer.status === 429) throw new Error(`No answer, but ${answer.status}`);
    const drawn = new DOMParser().parseFromString(await answer.text(), "text/html");
    const form = drawn.querySelector("form[data-draft]");
    const causes = [".refusal li, .cause", ".refusal p", form ? "main .notice-warning strong" : "main p"]
      .map((where) => [...drawn.querySelectorAll(where)].slice(0, where.endsWith(".cause") ? MOST_CAUSES : 1)).find((found) => found.length);
    return { given: false, drawn: Boolean(form), message: causes?.map((each) => each.textContent.trim()).join(" ") };
  }

  // The site's receipt, or nothing if the draft must go on waiting.
  async function deliver(key) {
    const csrf = await token(), draft = read(key);
    if (!csrf || !draft?.waiting) return null;
    if (draft.unsure) {
      const earlier = await post(draft.action, draft.unsure, csrf, "ask");
      if (earlier.undone) return { given: false, message: earlier.undone };
      if (earlier.given && JSON.stringify(draft.unsure) === JSON.stringify(draft.waiting)) return earlier;
      if (earlier.given) return { given: false, message: `It had already arrived before you changed it: ${earlier.message}` };
    }
    amend(key, { unsure: draft.waiting });
    return post(draft.action, draft.waiting, csrf, "send");
  }

  async function send(key) {
    if (sending.has(key)) return null;
    sending.add(key);
    changed();
    const receipt = await deliver(key).catch(() => null);
    sending.delete(key);
    if (receipt?.given) {
      const isTap = key.startsWith("tap-");
      write(key, null);
      if (key === onPage()) {
        location.assign(receipt.next);
        return receipt;
      }
      if (!isTap) sent.push(receipt);
    } else if (receipt) amend(key, { waiting: null, unsure: null, refused: receipt.message || NOT_TAKEN });
    changed();
    return receipt;
  }

  // Posts as the page's own form would, so that the site draws it as typed.
  async function show(key, fields) {
    const csrf = await token(), draft = read(key);
    if (!csrf || !draft) return false;
    amend(key, { refused: null, shown: true });
    const inputs = [...fields ?? draft.fields, ["csrfmiddlewaretoken", csrf]].map(([name, value]) => element("input", { type: "hidden", name, value }));
    const form = element("form", { method: "post", action: draft.action, hidden: true }, ...inputs);
    document.body.append(form);
    HTMLFormElement.prototype.submit.call(form);
    return true;
  }

  const discard = (key, then = changed) => ["Discard it", () => {
    if (!confirm("Discard what you typed? It cannot be brought back.")) return;
    write(key, null);
    then();
  }];

  // To be read when the form itself can no longer be had.
  const wordsOf = (controls) => controls.flatMap((control) => {
    const line = control.closest(".count-line")?.querySelector("[type=number]");
    if ((isTick(control) && !control.checked) || ["", "0"].includes(control.value) || line?.value === "0") return [];
    const group = control.closest(".card")?.querySelector("h3, legend")?.cloneNode(true);
    for (const ornament of group?.querySelectorAll("svg, .rule") ?? []) ornament.remove();
    const label = control.getAttribute("aria-label") ?? control.labels[0]?.textContent ?? control.name;
    const value = isTick(control) ? "yes" : control.selectedOptions?.[0]?.text ?? control.value;
    return `${group ? `${group.textContent.replace(/\s+/g, " ").trim()} · ` : ""}${label.trim()}: ${value}`;
  });

  // Over plain HTTP there is no clipboard API; copying a selection works everywhere.
  function transcript({ title, words }) {
    const text = element("textarea", { readOnly: true, rows: 5, ariaLabel: "The text to copy" }, [title, ...words].join("\n"));
    const onclick = ({ target }) => {
      text.select();
      target.textContent = document.execCommand("copy") ? "Copied" : "Selected: now copy it";
    };
    return element("details", {}, element("summary", {}, "Copy what you typed"), text,
      element("p", { className: "small" }, "Safari erases this after seven days without a visit to this site."),
      element("button", { className: "button button-small", type: "button", onclick }, "Copy the text"));
  }

  function waitingNotice(key, draft, ...actions) {
    if (signedOut) {
      const signIn = ["Sign in", `/accounts/login/?next=${encodeURIComponent(location.pathname)}`];
      return notice("warning", "Waiting to be sent.", `${draft.title} is kept on this device until you sign in again.`, [signIn, ...actions], transcript(draft));
    }
    const words = `${draft.title} is kept on this device, and goes by itself when the connection is back and this site is open.`;
    return notice("warning", "Waiting to be sent.", words, [["Try now", () => send(key)], ...actions], transcript(draft));
  }

  // In the order made, each with its key.
  const taps = () => keys().map((key) => ({ ...read(key), key })).filter((draft) => draft.taps).sort((a, b) => a.at - b.at);

  function waitingTaps(some, ...actions) {
    const heading = `${some.length} ${some.length > 1 ? "taps are" : "tap is"} waiting.`;
    if (!signedOut) return notice("warning", heading, "Play on! Taps are kept on this device, and go when the connection is back.", actions);
    return notice("warning", heading, "You have been signed out.", [["Sign in", `/accounts/login/?next=${encodeURIComponent(location.pathname)}`]]);
  }

  function refusedTaps(some, ...actions) {
    const seen = ["OK", () => {
      for (const { key } of some) write(key, null);
      changed();
    }];
    const titles = some.map(({ title }) => `“${title}”`).join(", ");
    return notice("error", `${titles}:`, [...new Set(some.map(({ refused }) => refused))].join(" "), [seen, ...actions]);
  }

  // A table's own page tells its own.
  function describeTaps() {
    const elsewhere = taps().filter((tap) => tap.taps !== document.querySelector("[data-taps]")?.dataset.taps);
    return [["waiting", waitingTaps], ["refused", refusedTaps]].flatMap(([state, told]) => {
      const some = elsewhere.filter((tap) => tap[state]);
      return some.length ? [told(some, [some[0].about, some[0].page])] : [];
    });
  }

  function describe(key) {
    const draft = read(key);
    if (!draft || draft.unsent || draft.taps || key === onPage()) return null;
    const open = ["Open it", draft.page];
    if (draft.waiting) return waitingNotice(key, draft, open);
    if (draft.refused) return notice("error", `${draft.title} was not sent.`, draft.refused, [open, discard(key)], transcript(draft));
    if (!document.getElementById("saved-pages")) return null;
    return notice("info", "A draft:", `${draft.title}, typed on ${when(draft.at)}.`, [open, discard(key)], transcript(draft));
  }

  // Drawing the same words again would take the focus, and be read aloud again.
  function fill(box, notices) {
    const words = notices.map((each) => each.textContent).join("");
    if (box.dataset.words !== words) box.replaceChildren(...notices);
    box.dataset.words = words;
  }

  function changed() {
    const done = sent.map(({ message, next }) => notice("success", "Sent.", message, [["See it", next]]));
    fill(tray, [...done, ...describeTaps(), ...keys().map(describe).filter(Boolean)]);
    if (!tray.firstChild) tray.remove();
    else if (!tray.isConnected) document.querySelector("main").prepend(tray);
    document.dispatchEvent(new Event("outbox"));
  }

  // In the order typed, since one battle may follow from another, and a tap from the one before.
  async function flush() {
    if (flushing) return;
    flushing = true;
    const tried = new Set();
    const next = () => keys().map((key) => [key, read(key)]).filter(([key, draft]) => draft?.waiting && !tried.has(key)).sort(([, a], [, b]) => a.at - b.at)[0]?.[0];
    try {
      for (let key = next(); key && await send(key); key = next()) tried.add(key);
    } finally { flushing = false; }
  }

  for (const key of keys()) {
    const draft = read(key);
    if (!draft || (!draft.waiting && !draft.refused && !draft.unsent && Date.now() - draft.at > MONTH)) write(key, null);
  }
  addEventListener("online", flush);
  addEventListener("storage", changed);
  document.addEventListener("visibilitychange", flush);
  document.addEventListener("DOMContentLoaded", () => { changed(); flush(); });
  setInterval(flush, RETRY);

  return { keys, read, write, amend, sender, send, flush, taps, waitingTaps, refusedTaps, show, discard, fill, wordsOf, transcript, waitingNotice, isSending: (key) => sending.has(key), isSignedOut: () => signedOut };
})();
