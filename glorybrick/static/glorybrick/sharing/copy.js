// Over plain HTTP, as on a club's network, there is no clipboard API; copying a selection works everywhere.
for (const button of document.querySelectorAll("[data-copy-from]")) {
  const label = button.textContent;
  button.hidden = false;
  button.addEventListener("click", () => {
    const box = document.getElementById(button.dataset.copyFrom);
    box.focus({ preventScroll: true });
    box.setSelectionRange(0, box.value.length);
    const copied = document.execCommand("copy");
    if (copied) button.focus({ preventScroll: true });
    button.textContent = copied ? "Copied" : "Selected: now copy it";
    setTimeout(() => (button.textContent = label), 4000);
  });
}
