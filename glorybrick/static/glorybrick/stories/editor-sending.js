// How the panel editor reaches the site: it shrinks a photo, and posts with progress.
"use strict";

const PanelSending = (() => {
  const SIDE = 2048, PREVIEW = 320, SMALL = 700000, STALLED = 45000;
  const FINAL = { 400: "The site did not take it.", 403: "You may no longer change this.", 404: "This page is no longer there.", 413: "It is too large.", 500: "The site could not take it. Try it again.", 507: "The site’s disk is full." };

  function drawn(bitmap, side) {
    const scale = Math.min(side / Math.max(bitmap.width, bitmap.height), 1);
    const [width, height] = [bitmap.width, bitmap.height].map((each) => Math.max(Math.round(each * scale), 1));
    const canvas = Object.assign(document.createElement("canvas"), { width, height }), pen = canvas.getContext("2d");
    Object.assign(pen, { fillStyle: "#fff", imageSmoothingQuality: "high" });
    pen.fillRect(0, 0, width, height);
    pen.drawImage(bitmap, 0, 0, width, height);
    return canvas;
  }

  // The site keeps no more pixels than this, so they need not cross the hall's Wi-Fi. A file that this
  // browser cannot read is sent whole.
  async function shrink(file) {
    const bitmap = await createImageBitmap(file).catch(() => null);
    if (!bitmap) return { body: file };
    const small = file.size > SMALL && await new Promise((done) => drawn(bitmap, SIDE).toBlob(done, "image/jpeg", 0.92));
    const preview = drawn(bitmap, PREVIEW);
    bitmap.close();
    return { body: small && small.size < file.size ? small : file, preview };
  }

  function request(address, fields, progress) {
    return new Promise((done) => {
      const asking = new XMLHttpRequest();
      let stalled;
      const watch = () => { clearTimeout(stalled); stalled = setTimeout(() => asking.abort(), STALLED); };
      asking.upload.onprogress = ({ loaded, total }) => { watch(); progress?.(loaded / total); };
      asking.onloadend = () => { clearTimeout(stalled); done(asking); };
      asking.open("POST", address);
      asking.setRequestHeader("X-Panels", "1");
      asking.send(fields);
      watch();
    });
  }

  // The site's answer; {refused}, with why; or {waiting}, with what for, if it is worth sending again.
  async function post(form, fields, progress, again = true) {
    const token = form.querySelector("[name=csrfmiddlewaretoken]");
    fields.set(token.name, token.value);
    const answer = await request(form.getAttribute("action") || location.href, fields, progress);
    if (answer.status < 500 && answer.getResponseHeader("Content-Type") === "application/json") {
      const said = JSON.parse(answer.responseText);
      return answer.status === 200 ? said : { refused: said.message };
    }
    const sender = answer.status && await Outbox.sender(STALLED / 3).catch(() => null);
    if (!sender) return { waiting: "No connection." };
    if (sender.reader !== Offline.reader) return { waiting: "You are signed out. Sign in again, in another tab." };
    token.value = sender.token;  // signing in again changes it
    if (answer.status === 403 && again) return post(form, fields, progress, false);
    return FINAL[answer.status] ? { refused: FINAL[answer.status] } : { waiting: "The site did not answer." };
  }

  return { shrink, post };
})();
