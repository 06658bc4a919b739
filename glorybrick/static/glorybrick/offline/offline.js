// Starts the service worker, marks a saved copy as one, and lists the copies.
"use strict";

const Offline = (() => {
  const main = document.querySelector("main"), meta = document.querySelector("meta[name=reader]");
  const { savedAt, unsaved } = document.documentElement.dataset;

  // The list of saved pages is drawn for nobody, so it goes by the last page that named its reader.
  let reader = meta?.content ?? "";
  try {
    if (meta) localStorage.reader = reader;
    else reader = localStorage.reader ?? "";
  } catch { /* storage is switched off */ }

  function element(tag, properties, ...children) {
    const made = Object.assign(document.createElement(tag), properties);
    made.append(...children.filter(Boolean));
    return made;
  }

  // An action is [label, address or function]. The first is the likeliest.
  function notice(tone, heading, words, actions = [], ...more) {
    const buttons = actions.map(([label, act], index) => {
      const className = `button button-small${index || actions.length < 2 ? "" : " button-primary"}`;
      return typeof act === "string"
        ? element("a", { className, href: act }, label)
        : element("button", { className, type: "button", onclick: act }, label);
    });
    const text = element("p", {}, element("strong", {}, heading), ` ${words}`);
    const row = buttons.length && element("div", { className: "buttons" }, ...buttons);
    const box = element("div", { className: `notice notice-${tone} offline no-print`, tabIndex: -1 }, element("div", { className: "tight" }, text, ...more, row));
    box.setAttribute("role", "status");
    return box;
  }

  const isTick = (control) => control.matches("[type=checkbox], [type=radio]");
  const when = (time) => new Date(Number(time)).toLocaleString("en-GB", { weekday: "short", day: "numeric", month: "short", hour: "2-digit", minute: "2-digit" });

  async function listCopies(list) {
    const shelf = await caches.has(`pages-${reader}`) && await caches.open(`pages-${reader}`);
    for (const request of shelf ? [...await shelf.keys()].reverse() : []) {
      const copy = await shelf.match(request);
      const { title } = new DOMParser().parseFromString((await copy.text()).match(/<title>.*?<\/title>/s)[0], "text/html");
      const link = element("a", { href: request.url }, title.replace(/ · Glorybrick$/, ""));
      list.append(element("li", {}, link, element("small", { className: "muted" }, `Saved ${when(copy.headers.get("X-Saved-At"))}`)));
      list.hidden = false;
      document.getElementById("none-saved").hidden = true;
    }
  }

  const again = ["Try again", () => location.reload()];
  if (savedAt) {
    // What the site said on that day is no longer news.
    for (const old of main.querySelectorAll("#said > .notice-success")) old.remove();
    main.prepend(notice("warning", "Offline copy.", `This is the page as it was on ${when(savedAt)}.`, [again, ["Saved pages", "/offline/"]]));
  } else if (unsaved !== undefined && location.pathname !== "/offline/") {
    main.prepend(notice("warning", "No connection,", "and that page is not saved on this device.", [again]));
  }

  if (window.caches && navigator.serviceWorker) {
    // The worker does this too, but a hard refresh goes round it.
    if (meta && !savedAt) {
      caches.keys().then((names) => names.filter((name) => name.startsWith("pages-") && name !== `pages-${reader}`).forEach((name) => caches.delete(name)), () => {});
    }
    if (meta && reader && !navigator.serviceWorker.controller) {
      navigator.serviceWorker.register("/service-worker.js").catch(() => {});
      navigator.serviceWorker.ready.then(({ active }) => active.postMessage("save"));
    }
    const list = document.getElementById("saved-pages");
    if (list) listCopies(list);
  }

  return { reader, posted: Boolean(meta && "posted" in meta.dataset), element, notice, when, isTick };
})();
