// Saves or shares a box as a PNG, by painting what the browser has laid out. So the picture has the page's fonts,
// and there is no second design to keep. It knows flat colours, borders, text, <img> and inline <svg>.
"use strict";

(() => {
  const WIDTH = 1000;
  const SVG_STYLES = ["fill", "stroke", "stroke-width", "stroke-linejoin", "stroke-linecap", "stroke-dasharray",
    "opacity", "font-family", "font-size", "font-weight", "text-anchor"];

  async function imageOf(svg, { width, height }, scale) {
    const copy = svg.cloneNode(true), copies = [copy, ...copy.querySelectorAll("*")];
    [svg, ...svg.querySelectorAll("*")].forEach((each, place) => {
      const style = getComputedStyle(each);
      for (const name of SVG_STYLES) copies[place].setAttribute(name, style.getPropertyValue(name));
    });
    if (!copy.hasAttribute("viewBox")) copy.setAttribute("viewBox", `0 0 ${width} ${height}`);
    copy.setAttribute("width", width * scale);
    copy.setAttribute("height", height * scale);
    const image = new Image();
    image.src = `data:image/svg+xml,${encodeURIComponent(new XMLSerializer().serializeToString(copy))}`;
    await image.decode();
    return image;
  }

  function paintPhoto(pen, photo, box) {
    const scale = Math.max(box.width / photo.naturalWidth, box.height / photo.naturalHeight);
    const [width, height] = [photo.naturalWidth * scale, photo.naturalHeight * scale];
    pen.drawImage(photo, box.x + (box.width - width) / 2, box.y + (box.height - height) / 2, width, height);
  }

  function linesOf(text, boxOf) {
    const range = new Range(), lines = [];
    let at = 0;
    for (const letter of text.data) {
      range.setStart(text, at);
      range.setEnd(text, at += letter.length);
      const box = boxOf(range), last = lines.at(-1);
      if (last && (!box.width || Math.abs(box.y - last.y) < 2)) {
        last.words += letter;
        if (box.width) last.x = Math.min(last.x, box.x);
      } else if (box.width) lines.push({ words: letter, x: box.x, y: box.y });
    }
    return lines;
  }

  function paintText(pen, text, style, boxOf) {
    pen.font = `${style.fontStyle} ${style.fontWeight} ${style.fontSize} ${style.fontFamily}`;
    pen.letterSpacing = `${parseFloat(style.letterSpacing) || 0}px`;
    pen.fillStyle = style.color;
    for (const { words, x, y } of linesOf(text, boxOf)) {
      const shown = (style.textTransform === "uppercase" ? words.toUpperCase() : words).replace(/\s+/g, " ");
      pen.fillText(shown, x, y + pen.measureText(shown).fontBoundingBoxAscent);
    }
  }

  function outline(pen, { x, y, width, height }, style, inset = 0) {
    const radius = Math.max(parseFloat(style.borderTopLeftRadius) - inset, 0);
    pen.beginPath();
    pen.roundRect(x + inset, y + inset, width - 2 * inset, height - 2 * inset, radius);
  }

  async function paint(pen, element, boxOf) {
    const style = getComputedStyle(element), box = boxOf(element);
    if (style.display === "none") return;
    pen.save();
    outline(pen, box, style);
    pen.fillStyle = style.backgroundColor;
    pen.fill();
    if (style.overflow !== "visible") pen.clip();
    if (element instanceof SVGElement) {
      pen.drawImage(await imageOf(element, box, pen.getTransform().a), box.x, box.y, box.width, box.height);
    } else if (element instanceof HTMLImageElement) {
      await element.decode();
      paintPhoto(pen, element, box);
    } else {
      for (const child of element.childNodes) {
        if (child instanceof Text) paintText(pen, child, style, boxOf);
        else if (child instanceof Element) await paint(pen, child, boxOf);
      }
    }
    const border = parseFloat(style.borderTopWidth);
    if (border) {
      const ruled = !parseFloat(style.borderLeftWidth);
      outline(pen, ruled ? { ...box, height: border } : box, style, border / 2);
      Object.assign(pen, { strokeStyle: style.borderTopColor, lineWidth: border });
      pen.stroke();
    }
    pen.restore();
  }

  async function pictureOf(card) {
    for (const motion of card.getAnimations({ subtree: true })) motion.finish();
    // From the card's own corner each time, since the page may scroll while a picture loads.
    const boxOf = (part) => {
      const corner = card.getBoundingClientRect(), { x, y, width, height } = part.getBoundingClientRect();
      return { x: x - corner.x, y: y - corner.y, width, height };
    };
    const { width, height } = boxOf(card), canvas = document.createElement("canvas");
    // A phone makes no canvas over 16 megapixels.
    const scale = Math.min(WIDTH / width, 16000 / height);
    Object.assign(canvas, { width: Math.round(width * scale), height: Math.round(height * scale) });
    const pen = canvas.getContext("2d");
    pen.scale(scale, scale);
    await paint(pen, card, boxOf);
    return new Promise((done) => canvas.toBlob(done));
  }

  async function save({ savePicture, file, share }) {
    const files = [new File([await pictureOf(document.querySelector(savePicture))], file, { type: "image/png" })];
    if (share && navigator.canShare?.({ files })) {
      // Closing the phone's share sheet is an answer. If the sheet would not open, the picture is saved instead.
      const answered = await navigator.share({ files, text: share }).then(() => true, ({ name }) => name === "AbortError");
      if (answered) return;
    }
    Object.assign(document.createElement("a"), { href: URL.createObjectURL(files[0]), download: file }).click();
  }

  for (const button of document.querySelectorAll("[data-save-picture]")) {
    button.hidden = false;
    button.addEventListener("click", () => save(button.dataset)
      .catch(() => alert("The picture could not be made, perhaps because its photo has not loaded. Try again.")));
  }
})();
