// Drags a row of a list by its grip, with a finger or a mouse. Near the window's edge, the page scrolls.
"use strict";

function dragRows(list, grip, dropped) {
  const EDGE = 120, SPEED = 18;

  list.addEventListener("pointerdown", (down) => {
    const held = down.target.closest(grip), row = held?.closest("li");
    if (!held || down.button || list.querySelector(".editor-dragged")) return;
    down.preventDefault();
    held.setPointerCapture(down.pointerId);
    row.classList.add("editor-dragged");
    const from = [...list.children].indexOf(row), hold = down.clientY - row.getBoundingClientRect().top;
    const over = new AbortController();
    let y = down.clientY, frame;

    // Its neighbours move, since taking the row itself out of the page would lose the pointer.
    function place() {
      row.style.translate = "";
      const top = y - hold, middle = top + row.offsetHeight / 2;
      const box = (each) => each.getBoundingClientRect();
      const centre = (each) => (box(each).top + box(each).bottom) / 2;
      while (row.previousElementSibling && middle < centre(row.previousElementSibling)) row.after(row.previousElementSibling);
      while (row.nextElementSibling && middle > centre(row.nextElementSibling)) row.before(row.nextElementSibling);
      row.style.translate = `0 ${top - box(row).top}px`;
    }

    function follow() {
      const { top, bottom } = list.getBoundingClientRect();
      const depth = y < EDGE && top < EDGE ? y - EDGE : y > innerHeight - EDGE && bottom > innerHeight - EDGE ? y - innerHeight + EDGE : 0;
      if (Math.abs(y - down.clientY) > 8) scrollBy(0, SPEED * depth / EDGE);
      place();
      frame = requestAnimationFrame(follow);
    }

    held.addEventListener("pointermove", ({ clientY }) => { y = clientY; }, { signal: over.signal });
    held.addEventListener("lostpointercapture", () => {
      over.abort();
      cancelAnimationFrame(frame);
      place();
      row.style.translate = "";
      row.classList.remove("editor-dragged");
      if ([...list.children].indexOf(row) !== from) dropped(row);
    }, { signal: over.signal });
    follow();
  });
}
