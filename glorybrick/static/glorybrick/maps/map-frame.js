// Zooms the map about the middle of its frame, which then scrolls.
"use strict";

(() => {
  const frame = document.getElementById("map-frame");
  let zoom = 1;

  for (const each of document.querySelectorAll("[data-scripted]")) each.hidden = false;
  for (const each of document.querySelectorAll("[data-unscripted]")) each.hidden = true;

  function zoomBy(factor) {
    const across = (frame.scrollLeft + frame.clientWidth / 2) / frame.scrollWidth;
    const down = (frame.scrollTop + frame.clientHeight / 2) / frame.scrollHeight;
    const scale = frame.firstElementChild.getScreenCTM().a;
    zoom = Math.max(1, zoom * Math.min(factor, Math.max(1, 2 / scale)));
    frame.style.setProperty("--zoom", zoom);
    frame.classList.toggle("map-zoomed", zoom > 1.01);
    frame.scrollTo(across * frame.scrollWidth - frame.clientWidth / 2, down * frame.scrollHeight - frame.clientHeight / 2);
  }

  for (const button of document.querySelectorAll("[data-zoom]")) {
    button.addEventListener("click", () => zoomBy(Number(button.dataset.zoom)));
  }

  // A large map opens near enough for a place to be tapped.
  const scale = frame.firstElementChild.getScreenCTM().a;
  if (scale < 0.28) zoomBy(0.45 / scale);
})();
