// Makes the grid act as a spreadsheet does. Without it, the box for more cells takes a paste, and each check adds a row.
"use strict";

(() => {
  function addRow(body) {
    const row = body.lastElementChild.cloneNode(true);
    for (const box of row.querySelectorAll("input")) {
      box.value = "";
      box.ariaLabel = box.ariaLabel.replace(/^Row \d+/, `Row ${body.rows.length + 1}`);
    }
    return body.appendChild(row);
  }

  const hasRoom = (body) => body.rows.length <= Number(body.closest("table").dataset.most);

  // There is always an empty row to type in.
  document.addEventListener("input", ({ target }) => {
    const row = target.closest(".cells tbody tr");
    if (row && !row.nextElementSibling && hasRoom(row.parentElement)) addRow(row.parentElement);
  });

  document.addEventListener("paste", (event) => {
    const cell = event.target.closest?.(".cells td");
    const text = event.clipboardData.getData("text/plain").replace(/[\r\n]+$/, "");
    if (!cell || !/[\t\n]/.test(text)) return;
    event.preventDefault();
    const rows = text.split(/\r?\n/).map((line) => line.split("\t"));
    const body = cell.closest("tbody"), table = cell.closest("table"), top = cell.parentElement.sectionRowIndex;
    const headings = [...document.querySelectorAll(".cells th")].map((each) => each.textContent.toLowerCase());
    const fits = top + rows.length <= Number(table.dataset.most)
      && rows.every((cells) => cell.cellIndex + cells.length <= cell.parentElement.cells.length);
    // Headings, quoted cells and whatever does not fit are for the site to read.
    if (!fits || /(^|[\t\n])"/.test(text) || rows[0].some((each) => headings.includes(each.trim().toLowerCase()))) {
      const more = document.getElementById("cells");
      more.value = [more.value, text].filter(Boolean).join("\n\n");
      return document.getElementById("check-again").click();
    }
    while (body.rows.length <= top + rows.length) addRow(body);
    rows.forEach((cells, down) => cells.forEach((value, across) => {
      body.rows[top + down].cells[cell.cellIndex + across].querySelector("input").value = value;
    }));
  });
})();
