// Each swatch of the crest picker shows its own choice with the other two that are picked.
"use strict";

(() => {
  const radios = [...document.querySelectorAll(".heraldry input")];
  const partsOf = (radio) => {
    const crest = radio.parentElement.querySelector(".crest");
    return { field: crest.querySelector(":scope > path"), emblem: crest.querySelector(":scope > g > g") };
  };

  function redraw() {
    const picked = (name) => partsOf(radios.find((each) => each.name === name && each.checked));
    const [colour, shape, sign] = ["colour", "crest_shape", "emblem"].map(picked);
    for (const radio of radios) {
      const { field, emblem } = partsOf(radio);
      if (radio.name !== "colour") field.setAttribute("fill", colour.field.getAttribute("fill"));
      if (radio.name !== "emblem") emblem.innerHTML = sign.emblem.innerHTML;
      if (radio.name === "crest_shape") continue;
      field.setAttribute("d", shape.field.getAttribute("d"));
      emblem.setAttribute("transform", shape.emblem.getAttribute("transform"));
    }
  }

  for (const radio of radios) radio.addEventListener("change", redraw);
})();
