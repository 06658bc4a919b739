// Stores each account's drafts, and sends those that wait for a connection. It needs no HTTPS.
// A draft is {title, page, action, at, typed, fields, words}, and may have:
//   waiting  the very fields to send, so that sending twice is one command
//   unsure   fields that were sent and never answered
//   refused  why the site did not take it
"use strict";

const Outbox = (() => {
  const { reader, element, notice, when } = Offline;
  const PREFIX = `draft:${reader}:`, RETRY = 10000, PATIENCE = 5000, LONGEST = 45000, MONTH = 30 * 864e5;
  const NOT_TAKEN = "The site wants you to look at it again.";
  const tray = element("div", { id: "outbox", className: "stack" });
  const sending = new Set(), sent = [];
  const onPage = () => document.querySelector("form[data-draft]")?.dataset.draft;
  let signedOut = false;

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

  // A fresh CSRF token; nothing if the site is out of reach, or the drafts' owner is not signed in.
  async function token() {
    try {
      const sender = await (await fetch("/offline/sender/", { signal: AbortSignal.timeout?.(PATIENCE) })).json();
      signedOut = sender.reader !== reader;
      return signedOut ? null : sender.token;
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
    const reason = drawn.querySelector(form ? ".refusal p, main .notice-warning strong" : ".refusal p, main p");
    return { given: false, drawn: Boolean(form), message: reason?.textContent.trim() };
  }

  // The site's receipt, or nothing if the draft must go on waiting.
  async function deliver(key) {
    const csrf = await token(), draft = read(key);
    if (!csrf || !draft?.waiting) return null;
    if (draft.unsure && JSON.stringify(draft.unsure) !== JSON.stringify(draft.waiting)) {
      const earlier = await post(draft.action, draft.unsure, csrf, "ask");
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
      write(key, null);
      if (key === onPage()) {
        location.assign(receipt.next);
        return receipt;
      }
      sent.push(receipt);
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

  const transcript = ({ words }) => element("details", {}, element("summary", {}, "What you typed"),
    element("ul", { className: "plain small" }, ...words.map((line) => element("li", {}, line))));

  function waitingNotice(key, draft, ...actions) {
    if (signedOut) {
      const signIn = ["Sign in", `/accounts/login/?next=${encodeURIComponent(location.pathname)}`];
      return notice("warning", "Waiting to be sent.", `${draft.title} is kept on this device until you sign in again.`, [signIn, ...actions]);
    }
    const words = `${draft.title} is kept on this device, and goes by itself when the connection is back and this site is open.`;
    return notice("warning", "Waiting to be sent.", words, [["Try now", () => send(key)], ...actions]);
  }

  function describe(key) {
    const draft = read(key);
    if (!draft || key === onPage()) return null;
    const open = ["Open it", draft.page];
    if (draft.waiting) return waitingNotice(key, draft, open);
    if (draft.refused) return notice("error", `${draft.title} was not sent.`, draft.refused, [open, discard(key)], transcript(draft));
    if (!document.getElementById("saved-pages")) return null;
    return notice("info", "A draft:", `${draft.title}, typed on ${when(draft.at)}.`, [open, discard(key)], transcript(draft));
  }

  // Drawing the same words again would take the focus, and be read aloud again.
  function fill(box, notices) {
    if (box.textContent !== notices.map((each) => each.textContent).join("")) box.replaceChildren(...notices);
  }

  function changed() {
    const done = sent.map(({ message, next }) => notice("success", "Sent.", message, [["See it", next]]));
    fill(tray, [...done, ...keys().map(describe).filter(Boolean)]);
    if (!tray.firstChild) tray.remove();
    else if (!tray.isConnected) document.querySelector("main").prepend(tray);
    document.dispatchEvent(new Event("outbox"));
  }

  async function flush() {
    const waiting = keys().filter((key) => read(key)?.waiting).sort((a, b) => read(a).at - read(b).at);
    // In the order typed, since one battle may follow from another.
    for (const key of waiting) if (!await send(key)) break;
  }

  for (const key of keys()) {
    const draft = read(key);
    if (!draft || (!draft.waiting && !draft.refused && Date.now() - draft.at > MONTH)) write(key, null);
  }
  addEventListener("online", flush);
  addEventListener("storage", changed);
  document.addEventListener("visibilitychange", flush);
  document.addEventListener("DOMContentLoaded", () => { changed(); flush(); });
  setInterval(flush, RETRY);

  return { read, write, amend, send, show, discard, fill, transcript, waitingNotice, isSending: (key) => sending.has(key), isSignedOut: () => signedOut };
})();
