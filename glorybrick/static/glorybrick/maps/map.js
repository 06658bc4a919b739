// Shows a place or a round without leaving the page, replays the campaign, and saves a PNG.
"use strict";

(() => {
  const byId = (id) => document.getElementById(id);
  const frame = byId("map-frame"), card = byId("map-card"), slider = byId("map-round"), play = byId("map-play");
  const LONGEST_SIDE = 4096;
  let chosen = new URLSearchParams(location.search).get("place"), asking, replay = null;

  function complain(words) {
    byId("map-trouble").hidden = !words;
    byId("map-trouble").lastElementChild.textContent = words;
  }

  function mark() {
    frame.querySelector("[aria-current]")?.removeAttribute("aria-current");
    const link = chosen && frame.querySelector(`[data-place="${CSS.escape(chosen)}"]`);
    link?.setAttribute?.("aria-current", "true");
    return link;
  }

  async function show() {
    const address = new URL(location.pathname, location.href);
    if (slider && slider.value !== slider.max) address.searchParams.set("round", slider.value);
    if (chosen) address.searchParams.set("place", chosen);
    asking?.abort();
    const { signal } = asking = new AbortController();
    try {
      const answer = await fetch(address, { signal, redirect: "error" });
      if (!answer.ok) throw new Error(answer.statusText);
      const fresh = new DOMParser().parseFromString(await answer.text(), "text/html");
      const { scrollLeft, scrollTop } = frame;
      for (const id of ["map-frame", "map-card", "map-realms", "map-moment"]) {
        byId(id)?.replaceChildren(...fresh.getElementById(id).childNodes);
      }
      frame.scrollTo(scrollLeft, scrollTop);
      for (const name of ["href", "download"]) byId("map-svg").setAttribute(name, fresh.getElementById("map-svg").getAttribute(name));
      slider?.setAttribute("aria-valuetext", byId("map-moment").textContent);
      history.replaceState(null, "", address);
      mark();
      complain("");
      return true;
    } catch {
      if (!signal.aborted) complain("The map could not be fetched, so it shows what it showed before. Try again, or reload the page.");
      return false;
    }
  }

  function shut() {
    const link = mark();
    chosen = null;
    card.replaceChildren();
    link?.focus?.({ preventScroll: true });
    mark();
    const address = new URL(location.href);
    address.searchParams.delete("place");
    history.replaceState(null, "", address);
  }

  frame.addEventListener("click", async (event) => {
    const link = event.target.closest("[data-place]");
    if (!link || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    stop();
    chosen = link.dataset.place;
    if (await show()) card.focus({ preventScroll: true });
  });
  card.addEventListener("click", (event) => {
    if (!event.target.closest("[data-shut]")) return;
    event.preventDefault();
    shut();
  });
  card.addEventListener("keydown", ({ key }) => key === "Escape" && shut());
  mark();

  function stop() {
    replay = null;
    if (play) play.textContent = "Replay";
  }

  // Looking at another round is no edit, so it must not stop the page from keeping up.
  slider?.addEventListener("input", (event) => {
    event.stopPropagation();
    stop();
    show();
  });
  play?.addEventListener("click", async () => {
    if (replay) return stop();
    const mine = replay = Symbol();
    play.textContent = "Pause";
    if (slider.value === slider.max) slider.value = slider.min;
    while (await show() && slider.value !== slider.max) {
      await new Promise((done) => setTimeout(done, 900));
      if (replay !== mine) return;
      slider.stepUp();
    }
    if (replay === mine) stop();
  });

  byId("map-png").addEventListener("click", async () => {
    const source = byId("map-svg"), picture = new Image(), canvas = document.createElement("canvas");
    try {
      picture.src = source.href;
      await picture.decode();
      const scale = Math.min(2, LONGEST_SIDE / Math.max(picture.width, picture.height));
      canvas.width = picture.width * scale;
      canvas.height = picture.height * scale;
      canvas.getContext("2d").drawImage(picture, 0, 0, canvas.width, canvas.height);
      const href = URL.createObjectURL(await new Promise((done) => canvas.toBlob(done)));
      Object.assign(document.createElement("a"), { href, download: source.download.replace(/svg$/, "png") }).click();
      setTimeout(() => URL.revokeObjectURL(href), 60000);
    } catch {
      complain("The PNG could not be made. Try again, or save the SVG.");
    }
  });
})();
