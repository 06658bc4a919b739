// Sends every form that has no script of its own. If the site does not answer, the page stays, and what was
// typed or tapped is kept until its owner sends or discards it. The outbox stores it, as a draft that is `unsent`.
"use strict";

(() => {
  const { reader, element, notice, when, isTick } = Offline;
  const PATIENCE = 45000, FRESH_EACH_TIME = /^(csrfmiddlewaretoken|nonce|quoted.*)$/;
  const page = location.pathname + location.search;
  const box = element("div", { id: "unsent", className: "stack" });
  const failed = new Map();  // by key, what failed on this very page: {form, button, draft, kept, why}
  const busy = new Set();

  const controls = (form) => [...form.querySelectorAll(":is(input, select, textarea)[name]:not([type=hidden], [type=file])")];
  const valueOf = (control) => isTick(control) ? control.checked : control.value;
  const isEdited = (control) => valueOf(control) !== (isTick(control) ? control.defaultChecked
    : control.defaultValue ?? ([...control.options].find((each) => each.defaultSelected) ?? control.options[0])?.value);
  const attribute = (form, button, name) => button?.getAttribute(`form${name}`) ?? form.getAttribute(name) ?? "";
  const tidy = (text) => text?.replace(/\s+/g, " ").trim();

  // A form is known by its page and its hidden fields. With nothing typed, each of its buttons is a tap of its own.
  function keyOf(form, button) {
    const hidden = [...form.querySelectorAll("[type=hidden]")].filter(({ name }) => !FRESH_EACH_TIME.test(name));
    const tap = button && !controls(form).some(isEdited) ? [button.name, button.value] : [];
    const text = JSON.stringify([page, form.getAttribute("action"), hidden.map(({ name, value }) => [name, value]), tap]);
    return `unsent-${[...text].reduce((sum, letter) => (sum * 31 + letter.codePointAt(0)) % 1e14, 0)}`;
  }

  function fieldsOf(form, button) {
    const fields = new FormData(form);
    if (button?.name) fields.append(button.name, button.value);
    return fields;
  }

  function draftOf(form, button) {
    const about = form.dataset.about ?? tidy(document.querySelector("h1")?.textContent);
    const pressed = button?.dataset.about ?? tidy(button?.innerText ?? "");
    const fields = [...fieldsOf(form, button)];
    return {
      unsent: true, page, at: Date.now(),
      title: `“${[about, pressed].filter(Boolean).join(": ")}”`,
      action: new URL(attribute(form, button, "action"), location.href).href,
      fields: fields.filter(([name, value]) => name !== "csrfmiddlewaretoken" && typeof value === "string"),
      pressed: button?.name ? [[button.name, button.value]] : [],
      files: fields.some(([, value]) => value.size),
      repeatable: form.matches("[data-repeatable]") || Boolean(form.querySelector("[type=hidden][name=command]")),
      typed: controls(form).flatMap((control, place) => isEdited(control) ? [[place, control.name, valueOf(control)]] : []),
      words: Outbox.wordsOf(controls(form).filter((control) => isEdited(control) && control.type !== "password")),
    };
  }

  const keep = (key, form, draft) => Boolean(reader && draft.fields.length && !form.querySelector("[type=password]") && Outbox.write(key, draft));

  function forget(key) {
    Outbox.write(key, null);
    failed.delete(key);
  }

  // For a form that acts once however often it is sent. No page is left until the site has answered.
  async function relay(form, button, draft) {
    const fields = fieldsOf(form, button);
    const answer = await fetch(draft.action, {
      method: "POST",
      body: draft.files ? fields : new URLSearchParams([...fields].filter(([, value]) => typeof value === "string")),
      headers: { "X-Outbox": "relay" },
      signal: draft.files ? null : AbortSignal.timeout?.(PATIENCE),
    });
    if ([502, 503, 504].includes(answer.status)) throw new Error(`No answer, but ${answer.status}`);
    return answer.headers.get("Content-Type") === "application/json" ? answer.json() : {};
  }

  function go(address) {
    const next = new URL(address, location.href), samePage = next.pathname + next.search === page;
    if (!samePage || !next.hash) return location.assign(next);
    // The browser would only scroll. This also makes the reload a GET, if the page answered a POST.
    history.replaceState(null, "", next);
    location.reload();
  }

  function leave(form, button) {
    const copy = button?.name && element("input", { type: "hidden", name: button.name, value: button.value });
    const action = form.getAttribute("action") ?? "";
    if (copy) form.append(copy);
    form.setAttribute("action", attribute(form, button, "action"));
    HTMLFormElement.prototype.submit.call(form);
    form.setAttribute("action", action);
    if (copy) copy.remove();
  }

  // Nothing if it went; or else why not.
  async function deliver(key, form, button, draft, kept) {
    if (draft.repeatable) {
      const receipt = await relay(form, button, draft);
      if (receipt.next && receipt.reader === reader) {
        forget(key);
        return go(receipt.next);
      }
    }
    // The answer is a page, which only the browser can show. So first see that the site is there.
    const sender = await Outbox.sender(PATIENCE / 3);
    if (kept && sender.reader !== reader) return "signed out";
    for (const token of form.querySelectorAll("[name=csrfmiddlewaretoken]")) token.value = sender.token;
    if (kept) document.cookie = `unanswered=${key}; path=/; SameSite=Lax`;
    return leave(form, button);
  }

  async function send(key, form, button, draft) {
    if (busy.has(key)) return;
    busy.add(key);
    const kept = attribute(form, button, "method").toLowerCase() === "post" && keep(key, form, draft);
    const why = await deliver(key, form, button, draft, kept).catch(() => "no answer");
    busy.delete(key);
    if (!why) return;
    form.classList.remove("sending");
    failed.set(key, { form, button, draft, kept, why });
    draw();
    box.querySelector(`#${key}`).focus({ preventScroll: true });
  }

  function sendAgain(key, draft) {
    const { form, button } = failed.get(key) ?? {};
    if (form?.isConnected && !form.hidden && button?.isConnected !== false) return send(key, form, button, draftOf(form, button));
    const inputs = [...draft.fields, ["csrfmiddlewaretoken", ""]].map(([name, value]) => element("input", { type: "hidden", name, value }));
    const copy = element("form", { method: "post", action: draft.action, hidden: true }, ...inputs);
    document.body.append(copy);
    return Outbox.sender(PATIENCE / 3).catch(() => ({})).then(({ token }) => {
      inputs.at(-1).value = token ?? "";
      return send(key, copy, null, { ...draft, files: false });
    });
  }

  function describe(key) {
    const here = failed.get(key), draft = Outbox.read(key) ?? here.draft;
    const again = ["Send it again", () => sendAgain(key, Outbox.read(key) ?? draft)];
    const drop = ["Discard it", () => {
      if (draft.words.length && !confirm("Discard what you typed? It cannot be brought back.")) return;
      forget(key);
      draw();
    }];
    const text = draft.words.length && Outbox.transcript(draft);
    let made;
    if (here?.why === "signed out") {
      const signIn = ["Sign in", `/accounts/login/?next=${encodeURIComponent(page)}`];
      made = notice("warning", "Not sent: you have been signed out.", `${draft.title} is kept on this device until you sign in again.`, [signIn], text);
    } else if (here) {
      const where = here.kept ? "on this device" : "while this page is open";
      const once = draft.repeatable ? " However often you press, it counts once." : "";
      made = notice("warning", "Not sent: no connection.", `${draft.title} is kept ${where}.${once}`, [again, drop], text);
    } else {
      const open = draft.page === page ? [] : [["Open its page", draft.page]];
      const files = draft.files ? " Its files are not kept: choose them again." : "";
      made = notice("warning", "Not sent.", `${draft.title} got no answer on ${when(draft.at)}, and is kept on this device.${files}`, [again, ...open, drop], text);
    }
    return Object.assign(made, { id: key });
  }

  const stored = () => Outbox.keys().filter((key) => Outbox.read(key)?.unsent);

  function draw() {
    box.replaceChildren(...[...new Set([...[...failed.keys()].reverse(), ...stored()])].map(describe));
    box.classList.toggle("in-view", failed.size > 0);
    if (!box.firstChild) box.remove();
    else if (!box.isConnected) document.querySelector("main").prepend(box);
  }

  // Only into a form with the same hidden fields, which was therefore drawn from the same state.
  function restore() {
    for (const form of stored().length ? document.forms : []) {
      const shown = controls(form);
      for (const [place, name, value] of Outbox.read(keyOf(form))?.typed ?? []) {
        const control = shown[place];
        if (control?.name !== name) continue;
        control[isTick(control) ? "checked" : "value"] = value;
        control.closest("details")?.setAttribute("open", "");
      }
    }
  }

  // On the window, so that it comes after every script that has a form of its own.
  addEventListener("submit", (event) => {
    if (event.defaultPrevented) return;
    event.preventDefault();
    const { target: form, submitter } = event;
    send(keyOf(form, submitter), form, submitter, draftOf(form, submitter));
  });

  // What is typed after a failure is kept too.
  document.addEventListener("input", ({ target: { form } }) => {
    const key = form && stored().length && keyOf(form), old = key && Outbox.read(key);
    if (!old) return;
    const { fields, typed, words } = draftOf(form);
    Outbox.amend(key, { fields: [...fields, ...old.pressed], typed, words });
    draw();
  });

  addEventListener("pageshow", () => {
    const answered = document.cookie.match(/(?:^|; )answered=(unsent-\d+)/)?.[1];
    if (answered) forget(answered);
    for (const name of ["answered", "unanswered"]) document.cookie = `${name}=; path=/; max-age=0`;
    restore();
    draw();
  });
})();
