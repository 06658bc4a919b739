// The panel editor. Photos go one at a time, each until it has arrived. Typing is kept on this device until the
// site has it, and a draft is saved as it is typed. battles/stories/editor_form.py describes the fields.
"use strict";

document.addEventListener("DOMContentLoaded", () => {
  const editor = document.getElementById("editor"), chooser = editor?.querySelector("#files");
  if (!chooser) return;
  const form = editor.closest("form"), list = editor.querySelector(".editor-rows");
  const status = form.querySelector("[data-editor-status]"), fault = editor.querySelector("[data-fault]");
  const field = (name) => editor.querySelector(`[name="${name}"]`);
  const isDraft = Boolean(field("drafting"));
  const KEPT = `panels:${Offline.reader}:${location.pathname}`, PAUSE = 1000, LONGEST_WAIT = 15000;

  const uploads = new Map();  // by row, in the order chosen: {name, ready}
  let shrinking = Promise.resolve(), chosen = 0;
  let current = null, due = false, working = false, trouble = "", saved = false, typing, wake;
  let edited = false;  // since the page was drawn, or its form was sent

  const rows = () => [...list.children];
  const box = (row) => row.querySelector("textarea");
  const was = (row) => [...row.querySelectorAll("[name^='was.']")];
  const isPhoto = (row) => row.matches(".editor-photo");
  const isBlank = (row) => !isPhoto(row) && !box(row).value && was(row).every(({ value }) => !value);
  const isChanged = (row) => was(row).some(({ value }) => value !== box(row).value);
  const rowOf = (key) => rows().find((row) => row.dataset.key === key);
  const orderOf = (some) => some.filter((row) => !isBlank(row)).map((row) => row.dataset.key).join(" ");
  const isUnsaved = () => rows().some(isChanged) || orderOf(rows()) !== field("was").value;

  // Drawing

  function addRow(kind, key = crypto.getRandomValues(new Uint32Array(2)).reduce((all, each) => all + each.toString(36), "")) {
    const copy = editor.querySelector(`[data-${kind}-row]`).cloneNode(true);
    copy.innerHTML = copy.innerHTML.replaceAll(kind.toUpperCase(), key);
    const row = copy.content.firstElementChild, last = list.lastElementChild;
    list.insertBefore(row, last && isBlank(last) && document.activeElement !== box(last) ? last : null);
    return row;
  }

  function setWas(row, texts) {
    const [first, ...rest] = was(row);
    for (const each of rest) each.remove();
    first.replaceWith(...[...new Set(texts)].map((value) => Object.assign(first.cloneNode(), { value })));
  }

  function draw() {
    rows().forEach((row, place) => {
      for (const each of row.querySelectorAll("[data-number]")) each.textContent = place + Number(editor.dataset.first);
    });
    const sending = uploads.size ? `Sending photo ${chosen - uploads.size + 1} of ${chosen}.` : "";
    const resting = isUnsaved() ? (isDraft && edited ? "Saving…" : "Not saved yet.") : saved ? "Saved." : isDraft ? "Saves as you type." : "";
    const words = trouble || sending || resting;
    if (status.textContent !== words) status.textContent = words;
    status.classList.toggle("editor-trouble", Boolean(trouble));
  }

  function complain(words) {
    fault.textContent = words;
    fault.hidden = !words;
  }

  function changed() {
    editor.dataset.keep = "";  // or the page would be drawn again when the game moves on
    edited = true;
    keep();
    draw();
    clearTimeout(typing);
    if (isDraft) typing = setTimeout(() => { due = true; work(); }, PAUSE);
  }

  // This device's copy

  function keep(unsaved = isUnsaved()) {
    const typed = rows().filter(isChanged).map((row) => [row.dataset.key, box(row).value, was(row).map(({ value }) => value)]);
    try {
      if (unsaved) localStorage.setItem(KEPT, JSON.stringify({ typed, order: orderOf(rows()), was: field("was").value }));
      else localStorage.removeItem(KEPT);
    } catch { /* storage is full or switched off */ }
  }

  function restore() {
    let kept;
    try { kept = JSON.parse(localStorage.getItem(KEPT)); } catch { /* storage is switched off */ }
    if (!kept) return;
    for (const [key, text, texts] of kept.typed) {
      const row = rowOf(key) ?? (text && addRow("words", key));
      if (!row || box(row).value === text) continue;
      box(row).value = text;
      setWas(row, texts);
    }
    if (kept.order !== kept.was) {
      const moved = kept.order.split(" ").map(rowOf).filter(Boolean), among = new Set(moved);
      list.append(...rows().map((row) => among.has(row) ? moved.shift() : row));
    }
    if (!isUnsaved()) return keep();
    editor.before(Offline.notice("info", "Brought back:", "what you had typed on this device, and not yet saved."));
    changed();
  }

  // Sending

  function begun() {
    const fields = new FormData();
    fields.set("story", field("story").value);
    if (isDraft) fields.set("drafting", "1");
    return fields;
  }

  async function save() {
    const some = rows().filter((row) => !uploads.has(row)), order = orderOf(some), fields = begun();
    const sent = some.filter(isChanged).map((row) => [row, box(row).value]);
    if (!sent.length && order === field("was").value) return {};
    fields.set("was", field("was").value);
    for (const row of some) fields.append("order", row.dataset.key);
    for (const [row, text] of sent) {
      const texts = was(row).map(({ value }) => value);
      fields.set(box(row).name, text);
      for (const each of texts) fields.append(`was.${row.dataset.key}`, each);
      // Until the site answers, it may have either. An attempt that cannot leave the phone adds nothing.
      if (navigator.onLine) setWas(row, [texts[0], ...texts.slice(1).slice(-20), text]);
    }
    if (order !== field("was").value && navigator.onLine) field("was").value = "";
    keep(edited);
    const answer = await PanelSending.post(form, fields);
    if (answer.waiting || answer.refused) return answer;
    for (const [row, text] of sent) setWas(row, [text]);
    field("was").value = order;
    saved = true;
    return answer;
  }

  async function upload(row, { name, ready }) {
    const { body } = await ready, fields = begun(), bar = row.querySelector("progress");
    if (body.size > editor.dataset.each * 1e6) return drop(row, `“${name}” is larger than ${editor.dataset.each} MB, the most for one photo.`);
    fields.set("key", row.dataset.key);
    fields.set("photos", body, name);
    const answer = await PanelSending.post(form, fields, (share) => { bar.value = share; });
    if (answer.waiting) {
      bar.value = 0;
      return answer;
    }
    if (answer.refused) return drop(row, answer.refused.includes(name) ? answer.refused : `“${name}”: ${answer.refused}`);
    if (answer.key !== row.dataset.key) {
      if (rowOf(answer.key)) return drop(row, `“${name}” is already here.`);
      row = rekeyed(row, answer.key);
    }
    row.querySelector(".editor-picture").replaceChildren(Offline.element("img", { src: `${editor.dataset.photos}${answer.photo}-small.jpg`, alt: "Photo" }));
    uploads.delete(row);
    due = isDraft;
    return answer;
  }

  // The site had this photo already, from another page.
  function rekeyed(row, key) {
    const other = addRow("photo", key);
    box(other).value = box(row).value;
    row.replaceWith(other);
    uploads.delete(row);
    return other;
  }

  // A photo that will never arrive. Its caption stays, as words.
  function drop(row, why) {
    if (box(row).value) {
      const words = addRow("words");
      box(words).value = box(row).value;
      row.before(words);
    }
    row.remove();
    uploads.delete(row);
    if (why) complain(`${fault.textContent} ${why}`.trim());
    due = isDraft;
    return {};
  }

  // One request at a time, so that none overtakes another. Words go before photos.
  async function work() {
    if (working) return;
    working = true;
    for (let failures = 0; due || uploads.size;) {
      const saving = due, [next] = uploads;
      due = false;
      const answer = await (saving ? save() : upload(...next));
      if (answer.story) field("story").value = answer.story;
      const safe = uploads.size ? "Keep this page open, and the photos will go by themselves." : "Your words are kept, and will go by themselves.";
      trouble = answer.waiting ? `${answer.waiting} ${safe}`
        : answer.refused ? `Not saved: ${answer.refused} Press Save draft to sort it out.` : "";
      keep(edited && isUnsaved());
      draw();
      failures = answer.waiting ? failures + 1 : 0;
      if (!failures) continue;
      due ||= saving;
      await new Promise((done) => { wake = done; setTimeout(done, Math.min(PAUSE * 2 ** (failures - 1), LONGEST_WAIT)); });
    }
    working = false;
    chosen = 0;
  }

  // What the writer does

  chooser.addEventListener("change", () => {
    const files = [...chooser.files], { most } = editor.dataset;
    chooser.value = "";
    complain(files.length > most ? `Choose at most ${most} photos at once, not ${files.length}.` : "");
    if (files.length > most || !files.length) return;
    const added = files.map((file) => {
      const row = addRow("photo");
      // One at a time, since a phone has no room for forty at full size.
      shrinking = shrinking.then(() => PanelSending.shrink(file)).catch(() => ({ body: file }));
      shrinking.then(({ preview }) => preview && row.querySelector("progress")?.before(preview));
      uploads.set(row, { name: file.name, ready: shrinking });
      return row;
    });
    chosen += files.length;
    added[0].scrollIntoView({ block: "center" });
    changed();
    work();
  });

  function moved(row) {
    changed();
    editor.querySelector("[data-moved]").textContent = `It is now panel ${row.querySelector("[data-number]").textContent}.`;
  }

  editor.addEventListener("click", (event) => {
    if (event.target.closest("[data-add-words]")) {
      box(isBlank(list.lastElementChild) ? list.lastElementChild : addRow("words")).focus();
      return draw();
    }
    const button = event.target.closest("[name=move]"), row = button?.closest("li");
    if (!button) return;
    const up = button.value.startsWith("up"), other = up ? row.previousElementSibling : row.nextElementSibling;
    if (!other && editor.querySelector(".pager")) return;  // only the site can move it to another page
    event.preventDefault();
    if (!other) return;
    const { top } = row.getBoundingClientRect();
    row[up ? "after" : "before"](other);
    scrollBy(0, row.getBoundingClientRect().top - top);  // so that the button stays under the finger
    moved(row);
  });

  list.addEventListener("input", ({ target }) => {
    const row = target.closest("li");
    // The photo that is on its way may have arrived, so it is removed on saving, as any other is.
    if (target.type === "checkbox" && uploads.has(row) && uploads.keys().next().value !== row) drop(row);
    changed();
  });

  function makeCurrent(row) {
    current?.classList.remove("editor-current");
    (current = row).classList.add("editor-current");
  }
  list.addEventListener("focusin", ({ target }) => target.matches("textarea") && makeCurrent(target.closest("li")));

  // Text from elsewhere on the page, such as a die roll, drops into the caption that was last touched.
  function insert(text) {
    if (!current?.isConnected) makeCurrent(rows().findLast(isPhoto) ?? list.lastElementChild);
    const into = box(current), at = into.value === into.defaultValue && !into.selectionEnd ? into.value.length : into.selectionEnd;
    const gap = (letter) => /\S/.test(letter ?? "") ? " " : "";
    into.setRangeText(`${gap(into.value[at - 1])}${text}${gap(into.value[at])}`, at, at, "end");
    into.dispatchEvent(new Event("input", { bubbles: true }));
    editor.querySelector("[data-moved]").textContent = `Added to panel ${current.querySelector("[data-number]").textContent}: ${text}`;
  }
  document.addEventListener("panels:insert", ({ detail }) => insert(detail));
  document.addEventListener("click", ({ target }) => {
    const text = target.closest("[data-into-caption]")?.dataset.intoCaption;
    if (text) insert(text);
  });

  form.addEventListener("submit", (event) => {
    if (uploads.size) {
      event.preventDefault();
      complain("Wait until every photo has arrived, or remove those that have not.");
      return fault.scrollIntoView({ block: "center" });
    }
    // The form now carries everything, and the outbox keeps it if it gets no answer.
    clearTimeout(typing);
    due = edited = false;
    keep(false);
  });

  addEventListener("online", () => wake?.());
  addEventListener("beforeunload", (event) => uploads.size && event.preventDefault());
  document.addEventListener("visibilitychange", () => {
    if (!document.hidden) return wake?.();
    // The camera is about to open, or the phone to sleep.
    due ||= isDraft && edited && isUnsaved();
    work();
  });
  addEventListener("pageshow", () => setTimeout(draw));  // the browser or the outbox may have refilled the boxes

  editor.classList.add("editor-live");
  editor.querySelector("[data-add-words]").hidden = false;
  dragRows(list, ".editor-grip", moved);
  restore();
  draw();
});
