// A card's QR code carries the sign-in code after the #, which no server or proxy ever logs.
function takeCode() {
  const code = location.hash.slice(1);
  if (!/^[A-Z0-9-]{12,14}$/.test(code)) return;
  const box = document.getElementById("code");
  box.value = code;
  history.replaceState(null, "", location.pathname);
  box.form.querySelector("button").focus();
}
takeCode();
addEventListener("hashchange", takeCode);
