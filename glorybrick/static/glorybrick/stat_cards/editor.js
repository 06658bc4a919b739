// A preset fills its boxes in place. Without a script, its link opens the form afresh.
"use strict";

document.addEventListener("click", (event) => {
  const link = event.target.closest("a[data-preset]");
  if (!link) return;
  event.preventDefault();
  const { preset, ...figures } = link.dataset, boxes = link.closest("form").elements;
  for (const [name, value] of Object.entries(figures)) boxes[name].value = value;
  boxes.action.dispatchEvent(new Event("input", { bubbles: true }));
});
