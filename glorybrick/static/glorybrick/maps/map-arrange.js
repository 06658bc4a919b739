// Moves places by pointer or arrow keys. The form's boxes hold the positions, and the drawing follows them.
"use strict";

(() => {
  const form = document.getElementById("map-arrange"), map = form.querySelector(".map");
  const snap = document.getElementById("map-snap");
  const [step, row, farthest, nearest] = ["step", "row", "farthest", "nearest"].map((name) => Number(form.dataset[name]));
  const boxes = new Map([...form.querySelectorAll("input[type=number]")].map((box) => [box.name, box]));
  const places = [...map.querySelectorAll("[data-place]")];
  const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
  let held = null;

  const boxesOf = (place) => ["x", "y"].map((axis) => boxes.get(`${axis}.${place.dataset.place}`));
  const spotOf = (place) => boxesOf(place).map((box) => Number(box.value));
  const nameOf = (place) => boxesOf(place)[0].closest("tr").cells[0].textContent;
  const draw = (place, [x, y]) => place.firstElementChild.setAttribute("transform", `translate(${x} ${y})`);
  const pointer = ({ clientX, clientY }) => new DOMPoint(clientX, clientY).matrixTransform(map.getScreenCTM().inverse());

  function snapped([x, y]) {
    if (!snap.checked) return [x, y];
    const line = Math.round(y / row), shift = line % 2 ? step / 2 : 0;
    return [Math.round((x - shift) / step) * step + shift, line * row];
  }

  // The drawing grows to keep a place in sight.
  function reach([x, y]) {
    const box = map.viewBox.baseVal;
    const left = Math.min(box.x, x - step), top = Math.min(box.y, y - step);
    const right = Math.max(box.x + box.width, x + step), bottom = Math.max(box.y + box.height, y + step);
    map.setAttribute("viewBox", `${left} ${top} ${right - left} ${bottom - top}`);
  }

  function put(place, spot) {
    boxesOf(place).forEach((box, axis) => { box.value = Math.max(-farthest, Math.min(farthest, Math.round(spot[axis]))); });
    draw(place, spotOf(place));
    reach(spotOf(place));
  }

  // A place that is put on another changes places with it.
  function move(place, wanted) {
    const from = spotOf(place), to = snapped(wanted);
    const gap = (other) => Math.hypot(...spotOf(other).map((at, axis) => at - to[axis]));
    const [under] = places.filter((other) => other !== place && gap(other) < nearest).sort((a, b) => gap(a) - gap(b));
    put(place, under ? spotOf(under) : to);
    if (under) put(under, from);
    const deed = under ? `changed places with ${nameOf(under)}` : `is at ${spotOf(place).join(", ")}`;
    document.getElementById("map-said").textContent = `${nameOf(place)} ${deed}. Not saved yet.`;
    form.dataset.keep = "";
  }

  const dragged = (event) => [held.x + pointer(event).x, held.y + pointer(event).y];

  map.addEventListener("pointerdown", (event) => {
    const place = event.target.closest("[data-place]");
    if (!place || event.button || held) return;
    const [x, y] = spotOf(place), at = pointer(event);
    held = { place, x: x - at.x, y: y - at.y, moved: false };
    map.append(place);  // above the others
    map.setPointerCapture(event.pointerId);
  });
  map.addEventListener("pointermove", (event) => {
    if (!held) return;
    held.moved = true;
    draw(held.place, dragged(event));
  });
  map.addEventListener("pointerup", (event) => {
    if (held?.moved) move(held.place, dragged(event));
    held?.place.focus({ preventScroll: true });
    held = null;
  });
  map.addEventListener("pointercancel", () => {
    if (held) draw(held.place, spotOf(held.place));
    held = null;
  });
  // A finger on a place drags it; on the sea, it scrolls.
  map.addEventListener("touchstart", (event) => held && event.preventDefault(), { passive: false });
  for (const type of ["click", "dragstart"]) map.addEventListener(type, (event) => event.preventDefault());

  map.addEventListener("keydown", (event) => {
    const place = event.target.closest("[data-place]"), way = ARROWS[event.key];
    if (!place || !way) return;
    event.preventDefault();
    const [x, y] = spotOf(place);
    // Rows are staggered, so going up or down zigzags.
    const zigzag = way[1] ? (Math.round(y / row) % 2 ? -step / 2 : step / 2) : 0;
    move(place, snap.checked ? [x + way[0] * step + zigzag, y + way[1] * row] : [x + way[0] * 20, y + way[1] * 20]);
  });

  const follow = () => places.forEach((place) => draw(place, spotOf(place)));
  form.addEventListener("input", follow);
  follow();
  map.querySelector(".map-coast")?.remove();
  for (const place of places) place.setAttribute("aria-describedby", "map-how");
})();
