// Shows how far an import has got: first the sending, then the site's work. The form works without it.
"use strict";

{
  const form = document.getElementById("import");
  const [box, fault] = ["import-progress", "import-fault"].map((id) => document.getElementById(id));
  const [bar, button] = [box.querySelector("progress"), form.querySelector("button")];
  let earlier = Number(form.dataset.earlier); // the last import that is not the one being followed
  let turn = 0; // so that an answer to an old question is dropped

  const show = (words, percent) => {
    box.hidden = false;
    button.disabled = true;
    box.querySelector("label").textContent = `${words}: ${percent}%`;
    bar.value = percent;
  };
  const fail = (message) => {
    turn += 1;
    box.hidden = true;
    button.disabled = fault.hidden = false;
    fault.querySelector("span").textContent = message;
    fault.focus();
  };
  const finish = (state) => {
    turn += 1;
    earlier = state.id ?? earlier;
    if (state.state === "done") location.assign(state.url);
    else fail(state.message);
  };

  // While the upload's own answer is awaited, that decides. If it is lost, the import goes on, and this does.
  async function follow(awaited) {
    for (let mine = ++turn, unknown = 0; mine === turn; await new Promise((go) => setTimeout(go, 1000))) {
      const state = await fetch(form.dataset.progress).then((answer) => answer.json()).catch(() => null);
      if (mine !== turn || !state) continue;
      if (!(state.id > earlier)) {
        if (!awaited() && ++unknown > 15) fail("The file did not reach the site. Try again.");
      } else if (state.state === "running") show("Importing", state.percent);
      else if (!awaited()) finish(state);
    }
  }

  form.addEventListener("submit", (event) => {
    event.preventDefault();
    for (const notice of form.querySelectorAll(".notice")) notice.hidden = true;
    const [file] = form.elements.file.files;
    const [most, words] = /\.json$/i.test(file.name)
      ? [form.dataset.megabytes * 2 ** 20, `${form.dataset.megabytes} MB, the most for JSON. Export a zip instead`]
      : [form.dataset.gigabytes * 2 ** 30, `${form.dataset.gigabytes} GB, the most for an upload`];
    if (file.size > most) return fail(`This file is larger than ${words}.`);
    const request = new XMLHttpRequest();
    let sent = false, ended = false;
    request.upload.onprogress = ({ loaded, total }) => show("Sending", Math.floor((100 * loaded) / total));
    request.upload.onload = () => {
      sent = true;
      show("Importing", 0);
      follow(() => !ended);
    };
    request.onloadend = () => {
      ended = true;
      const { status, response } = request;
      if (response?.message || response?.state) finish(response);
      else if (status === 413) fail("This file is more than the site, or the proxy before it, takes.");
      else if (status === 507) fail("The site’s disk has no room for this file.");
      else if (status && status < 500) fail("The site did not take the file. Reload the page, and sign in if it asks.");
      else if (!sent) fail("The connection was lost before the whole file was sent. Try again.");
    };
    request.open("POST", form.action);
    request.setRequestHeader("Accept", "application/json");
    request.responseType = "json";
    show("Sending", 0);
    request.send(new FormData(form));
  });

  if (!box.hidden) {
    earlier -= 1;
    show("Importing", bar.value);
    follow(() => false);
  }
  // Back, after a finished import, would find the bar where it was.
  window.addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
}
