// Over plain HTTP, as on a club's network, there is no clipboard API; copying a selection works everywhere.
document.addEventListener("click", ({ target }) => {
  if (target.id !== "copy-link") return;
  getSelection().selectAllChildren(document.getElementById("invite-link"));
  target.textContent = document.execCommand("copy") ? "Copied" : "Selected: now copy it";
});
