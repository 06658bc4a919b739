// A comment is sent in place. If the answer is not its thread, the outbox takes the form over, and keeps what was
// typed. Each thread that is opened brings this script again.
"use strict";

(() => {
  if ("comments" in document.body.dataset) return;
  document.body.dataset.comments = "";

  // A sign-in page, say, must not take a thread's place.
  document.addEventListener("htmx:beforeSwap", ({ detail }) => {
    if (detail.target.matches(".talk") && !detail.xhr.responseText.startsWith('<div class="talk')) detail.shouldSwap = false;
  });

  document.addEventListener("htmx:afterRequest", ({ detail }) => {
    const form = detail.requestConfig.elt;
    if (!form.matches(".comment-box") || !form.isConnected) return;
    const plain = form.cloneNode(true);  // which htmx does not know
    plain.classList.remove("htmx-request");
    form.replaceWith(plain);
    plain.requestSubmit();
  });
})();
