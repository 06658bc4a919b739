// The host's screen. The tracker's and the editor's own scripts do most of it; this joins the two.
"use strict";

(() => {
  const table = document.getElementById("table"), form = document.getElementById("panels");
  const waitingTaps = () => Outbox.taps().filter((tap) => tap.waiting && tap.taps === table.dataset.taps);

  // Each roll gets a button that drops it into the caption that was last touched.
  function offerRolls() {
    for (const roll of document.querySelectorAll("#rolls > li:not(:has(button))")) {
      const button = Offline.element("button", { type: "button", className: "button button-small" }, "To caption");
      button.dataset.intoCaption = roll.dataset.roll;
      button.addEventListener("click", () => { button.firstChild.nodeValue = "Added ✓"; });
      roll.append(button);
    }
  }
  new MutationObserver(offerRolls).observe(document.getElementById("dice"), { childList: true, subtree: true });
  offerRolls();

  // The tracker draws new orders in place. They may be out of sight, so Publish says that they came.
  new MutationObserver(() => {
    const { seen } = document.getElementById("orders").dataset;
    if (seen === form.elements.seen.value) return;
    form.elements.seen.value = seen;
    document.getElementById("fresh-orders").hidden = false;
  }).observe(table, { subtree: true, attributeFilter: ["data-seen"] });

  // A tap here makes no entry, so nothing else would have the tracker drawn again.
  let wereWaiting = false;
  document.addEventListener("outbox", () => {
    const waiting = waitingTaps().length > 0;
    if (wereWaiting && !waiting) {
      document.getElementById("taps-due").hidden = true;
      document.dispatchEvent(new CustomEvent("live:moved", { cancelable: true, detail: { resume() {} } }));
    }
    wereWaiting = waiting;
  });

  // A turn is published with all of its casualties.
  document.addEventListener("submit", (event) => {
    if (event.submitter?.name !== "publish" || !waitingTaps().length) return;
    event.preventDefault();
    event.stopPropagation();
    Object.assign(document.getElementById("taps-due"), { hidden: false }).scrollIntoView({ block: "center" });
  }, { capture: true });
})();
