// Keeps what is typed into a form with `data-draft`, puts it back, and sends it by the outbox.
"use strict";

(() => {
  const { reader, posted, element, notice, when, isTick } = Offline;
  const form = () => document.querySelector("form[data-draft]");  // htmx may replace it
  if (!reader || !form()) return;
  const key = form().dataset.draft, page = location.pathname + location.search;
  const box = element("div", { id: "draft", className: "stack" });
  // The site's page for choosing between two changes stands in for the form, and leaves its draft alone.
  const choosing = "clash" in form().dataset;
  // "restored", "partial" (the page lacks some of the draft's fields), "clash" (the campaign changed one too),
  // "unreachable" or "unkept"
  let state = "", restoring = false, pressed = false;
  const isHeldBack = () => ["partial", "clash"].includes(state);

  const controls = () => [...form().querySelectorAll(":is(input, select, textarea)[name]:not(:disabled, [type=hidden], [type=file], [type=password], [type=submit])")];

  function typed() {
    const values = new Map();
    for (const control of controls()) {
      if (!values.has(control.name)) values.set(control.name, []);
      if (!isTick(control) || control.checked) values.get(control.name).push(control.value);
    }
    return values;
  }

  function save() {
    const old = Outbox.read(key);
    if (choosing) return Boolean(old);
    if (restoring || old?.waiting || isHeldBack()) return true;
    const fields = [...new FormData(form())].filter(([name, value]) => name !== "csrfmiddlewaretoken" && typeof value === "string");
    const title = `“${document.title.split(" · ").slice(0, -2).join(": ") || document.title}”`;
    const action = new URL(form().getAttribute("action") ?? "", location.href).href;
    const kept = Outbox.write(key, { title, page, action, at: Date.now(), typed: [...typed()], fields, words: Outbox.wordsOf(controls()), unsure: old?.unsure, refused: old?.refused });
    if (!kept) state = "unkept";
    return kept;
  }

  // Each name's values, from a form's fields and from what its `{% merged %}` says that it was drawn with.
  function versions(fields) {
    const sent = new Map(), drawn = new Map(fields).get("drawn");
    for (const [name, value] of fields) sent.set(name, [...sent.get(name) ?? [], String(value).replaceAll("\r\n", "\n")]);
    return [sent, drawn && new Map(Object.entries(JSON.parse(drawn)[1]))];
  }

  const differ = (one, other, name) => JSON.stringify(one.get(name) ?? []) !== JSON.stringify(other.get(name) ?? []);

  // What the user changed, and whether the campaign changed any of it too. The site settles that, as for any form.
  function changes(draft) {
    const [sent, was] = versions(draft.fields), [, now] = versions([...new FormData(form())]);
    if (!was || !now) return [new Map(draft.typed), false];
    const answers = new Map([...form().querySelectorAll("[data-together]")].flatMap((group) => {
      const names = [...group.querySelectorAll("[name]")].map(({ name }) => name);
      return names.map((name) => [name, names]);
    }));
    const changed = (one, other, name) => (answers.get(name) ?? [name]).some((each) => differ(one, other, each));
    const mine = draft.typed.filter(([name]) => !(was.has(name) || now.has(name)) || changed(sent, was, name));
    return [new Map(mine), mine.some(([name]) => now.has(name) && changed(now, was, name) && changed(now, sent, name))];
  }

  const fits = (wanted, now = typed()) => ![...wanted.keys()].some((name) => differ(wanted, now, name));

  const hasOtherRows = (draft) => [...form().querySelectorAll("[data-rows]")]
    .some(({ name, value }) => (new Map(draft.fields).get(name) ?? value) !== value);

  function restore(draft) {
    const [mine, clash] = changes(draft);
    if (clash) state = "clash";
    // A row's name may have come to mean other units, which only the site can tell.
    else if (hasOtherRows(draft)) state = "partial";
    if (state || fits(mine)) return;
    const left = new Map([...mine].map(([name, values]) => [name, [...values]]));
    let last;
    for (const control of controls()) {
      const values = left.get(control.name);
      if (!values) continue;
      const [property, wanted] = isTick(control) ? ["checked", values.includes(control.value)] : ["value", values.shift()];
      if (wanted === undefined || control[property] === wanted) continue;
      control[property] = wanted;
      control.closest("details")?.setAttribute("open", "");
      last = control;
    }
    state = fits(mine) ? "restored" : "partial";
    if (state === "partial" || draft.waiting) return;
    restoring = true;
    last?.dispatchEvent(new Event("change", { bubbles: true }));
    restoring = false;
  }

  function tell(now) {
    state = now;
    draw();
    box.firstChild?.focus();
  }

  async function queue(extra) {
    Outbox.amend(key, { waiting: [...Outbox.read(key).fields, ...extra], refused: null });
    pressed = true;
    const receipt = await Outbox.send(key);
    pressed = false;
    if (receipt?.given) return;
    // The page shows each problem beside its field, which a notice cannot.
    if (receipt?.drawn && await Outbox.show(key, [...Outbox.read(key).fields, ...extra])) return;
    tell(isHeldBack() ? state : "");
  }

  function describe(draft) {
    if (state === "unkept") return notice("warning", "No draft is kept.", "This browser’s storage is full or switched off, so leave this page open until it is sent.");
    if (!draft) return null;
    const discard = Outbox.discard(key, () => location.assign(page));
    if (draft.waiting) {
      if (pressed) return notice("info", "Sending…", "");
      return Outbox.waitingNotice(key, draft, ["Change it", () => {
        if (!Outbox.isSending(key) || !draft.unsure) Outbox.amend(key, { waiting: null });
        draw();
      }]);
    }
    if (isHeldBack()) {
      const carryOn = [state === "clash" ? "Compare the two" : "Carry on with it", async ({ target }) => {
        if (!await Outbox.show(key)) target.textContent = "No connection: try again";
      }];
      const why = state === "clash"
        ? "Something that you changed in it has since been changed somewhere else too. The form below shows how things stand now."
        : `${draft.refused ?? ""} It has other fields than this page, so opening it needs a connection.`;
      return notice("warning", `You have a draft from ${when(draft.at)}.`, why, [carryOn, discard], Outbox.transcript(draft));
    }
    if (state === "unreachable") {
      const sends = [...new URLSearchParams(form().dataset.draftSend)];
      const later = ["Send it when the connection is back", () => save() && queue(sends)];
      const why = Outbox.isSignedOut() ? "You have been signed out," : "There is no connection,";
      if (!sends[0][1]) return notice("warning", why, "so the next step cannot be shown. Your draft is kept.");
      return notice("warning", why, "so this cannot be checked now. Your draft is kept. It can be sent without a preview; if it is refused, you get it back.", [later, ["Keep it as a draft", () => tell("")]]);
    }
    if (draft.refused) return notice("error", "This was not sent.", `${draft.refused} What you typed is below.`, [discard]);
    return state === "restored" ? notice("info", "Your draft is back,", `as you left it on ${when(draft.at)}. It has not been sent.`, [discard]) : null;
  }

  function draw() {
    const draft = Outbox.read(key);
    if (!form()) return;
    // Another tab has sent it.
    if (!draft && form().inert) return location.assign(page);
    form().inert = Boolean(draft?.waiting) || isHeldBack();
    form().toggleAttribute("data-keep", Boolean(draft));
    Outbox.fill(box, [describe(draft)].filter(Boolean));
    if (box.firstChild && !box.isConnected) form().before(box);
    if (!box.firstChild) box.remove();
  }

  for (const type of ["input", "change"]) {
    document.addEventListener(type, ({ target }) => { if (form()?.contains(target) && !save()) draw(); });
  }
  document.addEventListener("htmx:afterSettle", () => { if (form() && Outbox.read(key)) save(); });
  document.addEventListener("outbox", draw);

  document.addEventListener("submit", async (event) => {
    const { target, submitter } = event;
    if (target !== form() || event.defaultPrevented) return;
    if (!save()) return draw();  // the browser sends it, as it would with no script
    event.preventDefault();
    const button = submitter?.name ? [[submitter.name, submitter.value]] : [];
    const sends = new URLSearchParams(target.dataset.draftSend);
    if (choosing) {
      const [kept] = versions(Outbox.read(key).fields);
      await queue([...new FormData(target)].filter(([name]) => !kept.has(name) && name !== "csrfmiddlewaretoken"));
    } else if (!target.dataset.draftSend || sends.has(submitter?.name)) await queue(button);
    else if (!await Outbox.show(key, [...Outbox.read(key).fields, ...button])) tell("unreachable");
    else return;
    target.classList.remove("sending");
  });

  document.addEventListener("DOMContentLoaded", () => {
    const draft = Outbox.read(key);
    if (form().elements.drawn && !choosing) form().append(element("input", { type: "hidden", name: "draft", value: key }));
    // The site has just drawn this draft, perhaps with its lines in another order.
    if (choosing || (posted && draft?.shown)) save();
    else if (draft) restore(draft);
    draw();
  });
})();
