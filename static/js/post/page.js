// The page of something to post: shows its picture, and hands it or its text to the share sheet.

import { offerToShare } from "../share-sheet.js";
import { drawPoster } from "./picture.js";

const byId = (id) => document.getElementById(id);
const image = byId("post-picture");
const download = byId("download-picture");

function offer(button, content, instead) {
  button.hidden = !navigator.canShare?.(content);
  button.addEventListener("click", async () => {
    if (!(await offerToShare(content))) instead.click();
  });
}

offer(byId("share-text"), { text: byId("post-text").value }, document.querySelector("[data-copy]"));

const trophy = byId("post-trophy").querySelector("path").getAttribute("d");
const canvas = await drawPoster(JSON.parse(byId("poster").textContent), image.dir, trophy);
// The file is made now, because Safari opens its share sheet only straight after a tap.
const png = await new Promise((resolve) => canvas.toBlob(resolve));
const files = [new File([png], download.download, { type: png.type })];
offer(byId("share-picture"), { files }, download);
download.href = URL.createObjectURL(png);
download.classList.toggle("primary", byId("share-picture").hidden);
// An image, unlike a canvas, can be held down to save or send it, on plain HTTP too.
image.src = canvas.toDataURL();
await image.decode();
image.hidden = download.hidden = false;
