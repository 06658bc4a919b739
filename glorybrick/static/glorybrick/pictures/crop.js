// Crops a photo before it is sent: drag to move it, and pinch or slide to zoom. Only what is in the frame leaves
// the phone, as a small JPEG. A photo that this browser cannot read is sent whole.
"use strict";

(() => {
  const form = document.querySelector("[data-crop]");
  if (!form) return;
  const [input, zoom, canvas, tools, says, turn, save] = ["[type=file]", "[type=range]", "canvas", ".crop",
    "[data-crop-says]", "[data-crop-turn]", ".button-primary"].map((selector) => form.querySelector(selector));
  const pen = canvas.getContext("2d"), fingers = new Map();
  const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
  const within = (value, most) => Math.max(-most, Math.min(most, value));
  // `x` and `y` are how far the photo's middle is from the frame's, in the photo's own pixels.
  let photo = null, cropped = null, x = 0, y = 0, quarters = 0, scale = 1;

  function draw() {
    const [width, height] = quarters % 2 ? [photo.height, photo.width] : [photo.width, photo.height];
    scale = Math.max(canvas.width / width, canvas.height / height) * zoom.valueAsNumber;
    x = within(x, (width - canvas.width / scale) / 2);
    y = within(y, (height - canvas.height / scale) / 2);
    pen.save();
    Object.assign(pen, { fillStyle: "#fff", imageSmoothingQuality: "high" });
    pen.fillRect(0, 0, canvas.width, canvas.height);
    pen.setTransform(scale, 0, 0, scale, canvas.width / 2 + x * scale, canvas.height / 2 + y * scale);
    pen.rotate(quarters * Math.PI / 2);
    pen.drawImage(photo, -photo.width / 2, -photo.height / 2);
    pen.restore();
    cropped = null;
  }

  function move(across, down) {
    const pixel = canvas.width / canvas.clientWidth / scale;
    x += across * pixel;
    y += down * pixel;
    draw();
  }

  async function choose() {
    const [file] = input.files, { megabytes } = input.dataset;
    photo?.close();
    photo = null;
    tools.hidden = save.disabled = true;
    const read = file && await createImageBitmap(file).catch(() => null);
    if (file !== input.files[0]) return;
    photo = read;
    save.disabled = false;
    tools.hidden = !photo;
    const tooLarge = file && !photo && file.size > megabytes * 1e6;
    input.setCustomValidity(tooLarge ? `This file is larger than ${megabytes} MB, the most for one photo.` : "");
    says.textContent = photo ? "Drag it to fit the frame." : file ? "This browser cannot crop that file, so it is sent whole." : "";
    if (!photo) return;
    x = y = quarters = 0;
    zoom.value = 1;
    draw();
    save.scrollIntoView({ block: "nearest" });
  }

  input.addEventListener("change", choose);
  addEventListener("pageshow", () => input.files.length && !photo && choose());
  zoom.addEventListener("input", draw);
  turn.addEventListener("click", () => {
    [x, y, quarters] = [-y, x, quarters + 1];
    draw();
  });

  canvas.addEventListener("pointerdown", (event) => {
    canvas.setPointerCapture(event.pointerId);
    fingers.set(event.pointerId, event);
  });
  canvas.addEventListener("lostpointercapture", (event) => fingers.delete(event.pointerId));
  canvas.addEventListener("pointermove", (event) => {
    const was = fingers.get(event.pointerId), other = [...fingers.values()].find((each) => each !== was);
    if (!was) return;
    const gap = (one) => Math.hypot(one.clientX - other.clientX, one.clientY - other.clientY) || 1;
    if (other) zoom.value *= gap(event) / gap(was);
    fingers.set(event.pointerId, event);
    move((event.clientX - was.clientX) / fingers.size, (event.clientY - was.clientY) / fingers.size);
  });
  canvas.addEventListener("keydown", (event) => {
    if (!ARROWS[event.key]) return;
    event.preventDefault();
    move(...ARROWS[event.key].map((way) => way * 12));
  });

  // This event cannot wait, which rules out toBlob.
  form.addEventListener("formdata", ({ formData }) => {
    if (!photo) return;
    cropped ??= Uint8Array.from(atob(canvas.toDataURL("image/jpeg", 0.9).split(",")[1]), (byte) => byte.charCodeAt(0));
    formData.set("photo", new File([cropped], input.files[0].name, { type: "image/jpeg" }));
  });
})();
