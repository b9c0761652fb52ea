// Choosing or dropping a file.

import { gettext, interpolate } from "../i18n.js";

const upload = document.querySelector("form[data-upload]");

function chosen(input) {
  const most = Number(input.dataset.mostBytes);
  const tooLarge = input.files[0]?.size > most;
  const refusal = gettext("The file is larger than %(size)s MB. Split it into smaller files.");
  input.setCustomValidity(tooLarge ? interpolate(refusal, { size: most / 2 ** 20 }) : "");
  if (input.reportValidity() && input.files.length && input.form === upload) upload.requestSubmit();
}

for (const input of document.querySelectorAll("input[data-most-bytes]")) {
  input.addEventListener("change", () => chosen(input));
}

if (upload) {
  const zone = upload.querySelector(".drop-zone");
  const status = upload.querySelector("[data-sending]");

  // The whole page takes the drop: a near miss would make the browser open the file.
  document.addEventListener("dragover", (event) => {
    if (!event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    zone.classList.add("dragging");
  });
  document.addEventListener("dragleave", () => zone.classList.remove("dragging"));
  document.addEventListener("drop", (event) => {
    zone.classList.remove("dragging");
    if (!event.dataTransfer.files.length) return;
    event.preventDefault();
    upload.elements.file.files = event.dataTransfer.files;
    chosen(upload.elements.file);
  });
  upload.addEventListener("submit", () => (status.textContent = gettext("Reading the file…")));
  window.addEventListener("pageshow", () => (status.textContent = ""));
}
