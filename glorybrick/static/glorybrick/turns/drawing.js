// Drawing on a photo with a finger: a stroke becomes an arrow, and a loop or a tap becomes a circle.
// The marks live in a field of the orders' form, so drafts and the outbox keep them like any words.
"use strict";

(() => {
  const board = document.getElementById("drawing");
  if (!board) return;
  const ACROSS = 1000, TAP = 14, RING = 26;  // the last two in pixels
  const field = document.getElementById("id_drawing"), photos = JSON.parse(document.getElementById("drawing-photos").textContent);
  const sheet = board.querySelector("svg"), image = board.querySelector("img"), said = board.querySelector("[role=status]");
  const button = (name) => board.querySelector(`[data-draw=${name}]`);
  let photo = photos[0].id, marks = [], trail = null;

  function shape(name, attributes) {
    const made = document.createElementNS(sheet.namespaceURI, name);
    for (const [key, value] of Object.entries(attributes)) made.setAttribute(key, value);
    return made;
  }

  const percent = (figures) => Object.fromEntries(Object.entries(figures).map(([name, value]) => [name, `${100 * value / ACROSS}%`]));

  function draw() {
    const shown = photos.find(({ id }) => id === photo);
    if (image.getAttribute("src") !== shown.src) Object.assign(image, { src: shown.src, width: shown.width, height: shown.height });
    sheet.replaceChildren(...marks.map(({ kind, points: [x1, y1, x2, y2] }) => kind === "arrow"
      ? shape("line", percent({ x1, y1, x2, y2 }))
      : shape("ellipse", percent({ cx: (x1 + x2) / 2, cy: (y1 + y2) / 2, rx: Math.abs(x2 - x1) / 2, ry: Math.abs(y2 - y1) / 2 }))));
    button("undo").hidden = !marks.length;
    button("another").hidden = photos.length < 2 || marks.length > 0;
  }

  function load() {
    let kept = {};
    try { kept = JSON.parse(field.value); } catch { /* nothing is drawn */ }
    // A draft may be older than the photos that this page has.
    if (kept.photo && !photos.some(({ id }) => id === kept.photo)) {
      photos.push({ ...photos[0], id: kept.photo, src: photos[0].src.replace(/\d+(?=\D*$)/, kept.photo) });
    }
    ({ photo = photo, marks = [] } = kept);
    draw();
  }

  function store(news) {
    field.value = marks.length ? JSON.stringify({ photo, marks }) : "";
    said.textContent = news;
    field.dispatchEvent(new Event("input", { bubbles: true }));
    draw();
  }

  function markOf(points) {
    const [first, last] = [points[0], points.at(-1)], xs = points.map(([x]) => x), ys = points.map(([, y]) => y);
    const box = [Math.min(...xs), Math.min(...ys), Math.max(...xs), Math.max(...ys)];
    const span = Math.hypot(box[2] - box[0], box[3] - box[1]), gap = Math.hypot(last[0] - first[0], last[1] - first[1]);
    const [kind, pixels] = span < TAP ? ["circle", [first[0] - RING, first[1] - RING, first[0] + RING, first[1] + RING]]
      : gap < span * 0.45 ? ["circle", box] : ["arrow", [...first, ...last]];
    const { width, height } = sheet.getBoundingClientRect();
    return { kind, points: pixels.map((at, place) => Math.min(ACROSS, Math.max(0, Math.round(ACROSS * at / (place % 2 ? height : width))))) };
  }

  function follow({ clientX, clientY }) {
    const { left, top } = sheet.getBoundingClientRect();
    trail.points.push([clientX - left, clientY - top]);
    trail.line.setAttribute("points", trail.points.join(" "));
  }

  sheet.addEventListener("pointerdown", (event) => {
    // Until then a finger scrolls the page.
    if (!event.isPrimary || event.button || !board.classList.contains("drawing-on")) return;
    if (marks.length >= board.dataset.most) return void (said.textContent = `A drawing holds ${marks.length} marks at most.`);
    sheet.setPointerCapture(event.pointerId);
    trail = { points: [], line: sheet.appendChild(shape("polyline", {})) };
    follow(event);
  });
  sheet.addEventListener("pointermove", (event) => { if (trail && event.isPrimary) follow(event); });
  sheet.addEventListener("pointercancel", () => { trail = null; draw(); });
  sheet.addEventListener("pointerup", (event) => {
    if (!trail || !event.isPrimary) return;
    marks.push(markOf(trail.points));
    trail = null;
    store(marks.at(-1).kind === "arrow" ? "Arrow drawn." : "Circle drawn.");
  });

  button("pen").addEventListener("click", ({ currentTarget: pen }) => {
    const on = board.classList.toggle("drawing-on");
    pen.querySelector("span").textContent = on ? "Stop drawing" : "Draw on it";
    said.textContent = on ? "Swipe for an arrow. Loop or tap for a circle." : "";
  });
  button("undo").addEventListener("click", () => {
    marks.pop();
    store("Rubbed out.");
    if (!marks.length) button("pen").focus();
  });
  button("another").addEventListener("click", () => {
    photo = photos[(photos.findIndex(({ id }) => id === photo) + 1) % photos.length].id;
    draw();
  });

  board.querySelector(".buttons").hidden = false;
  // A draft is put back once the page has loaded, and the outbox says so.
  document.addEventListener("outbox", () => { if (!trail) load(); });
  field.form.addEventListener("change", load);
  addEventListener("pageshow", load);
  load();
})();
