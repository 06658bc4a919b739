// The unread count is fetched apart from the page, and the browser keeps it for half a minute.
(() => {
  async function count(cache) {
    const link = document.querySelector("[data-unread]");
    if (!link || document.hidden) return;
    try {
      const { unread } = await (await fetch(link.dataset.unread, { cache, redirect: "manual" })).json();
      const badge = link.querySelector("b");
      badge.hidden = !unread;
      badge.textContent = unread > 99 ? "99+" : unread;
      link.setAttribute("aria-label", unread ? `Inbox, ${unread} unread` : "Inbox");
    } catch {
      // Signed out or offline: the link works without its count.
    }
  }
  // The inbox has just been read, or a move may have just been made.
  count(document.querySelector("[data-inbox], #said") ? "reload" : "default");
  setInterval(() => count("default"), 31000);
  document.addEventListener("visibilitychange", () => count("default"));
})();
