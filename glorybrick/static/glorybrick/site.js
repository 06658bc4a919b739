// Small comforts. Every page works without them.
"use strict";

document.addEventListener("click", ({ target }) => {
  for (const menu of document.querySelectorAll(".menu[open]")) {
    if (!menu.contains(target)) menu.open = false;
  }
  if (target.closest("[data-print]")) window.print();

  const step = target.closest(".stepper [data-step]");
  const input = step?.closest(".stepper").querySelector("input");
  if (!input || input.disabled) return;
  const before = input.value;
  input.stepUp(Number(step.dataset.step));
  if (input.value === before) return;
  for (const type of ["input", "change"]) input.dispatchEvent(new Event(type, { bubbles: true }));
});

document.addEventListener("keydown", ({ key }) => {
  const menu = key === "Escape" && document.querySelector(".menu[open]");
  if (!menu) return;
  menu.open = false;
  menu.querySelector("summary").focus();
});

// A price is for the figures that it was worked out from. Until the site sends the new one, none is shown.
document.addEventListener("input", ({ target }) => {
  for (const price of target.form?.querySelectorAll("[hx-post] [data-price]") ?? []) price.style.visibility = "hidden";
});

// The form is marked, not its buttons disabled: a disabled button's name and value are not sent.
document.addEventListener("submit", (event) => {
  const form = event.target;
  if (event.defaultPrevented || form.getAttribute("method")?.toLowerCase() !== "post") return;
  if (form.classList.contains("sending")) return event.preventDefault();
  form.classList.add("sending");
  // A download or a dropped connection leaves the page in place.
  setTimeout(() => form.classList.remove("sending"), 5000);
});

// Back may fetch a page anew and refill its boxes. It is still the form that was sent, so it keeps its nonce.
for (const nonce of document.querySelectorAll("[data-once]")) {
  const isBack = performance.getEntriesByType("navigation")[0]?.type === "back_forward";
  if (isBack && history.state?.nonce) nonce.value = history.state.nonce;
  else history.replaceState({ nonce: nonce.value }, "");
}

window.addEventListener("pageshow", () => {
  for (const form of document.querySelectorAll(".sending")) form.classList.remove("sending");
});

// htmx is silent when a request fails, which would leave a stale sum looking true.
document.addEventListener("htmx:afterRequest", ({ detail }) => {
  const status = detail.xhr.status;
  if (status) document.getElementById("unreachable").hidden = status < 500;
});
document.addEventListener("htmx:sendError", () => {
  document.getElementById("unreachable").hidden = false;
});
