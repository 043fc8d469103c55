// A picture. It goes into an `<img>`, where nothing in it can run or load anything.

import { button, download, make, notify } from "../dom";
import type { Picture } from "../protocol";
import { bytesOf } from "../share";
import { say } from "../words";
import { caption } from "./values";

/** A smaller image is enlarged, so that its pixels can be seen. */
const LEAST_IMAGE_WIDTH = 240;

/** In bytes. The page would stand still while the browser drew a larger SVG. */
const LARGEST_SVG = 3 << 20;

function downloadAsPng(image: HTMLImageElement): void {
  const canvas = make("canvas");
  [canvas.width, canvas.height] = [2 * image.naturalWidth, 2 * image.naturalHeight];
  canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
  canvas.toBlob((png) =>
    png ? download("picture.png", png) : notify(say("This picture is too large for a PNG here.")),
  );
}

const PICTURE_TYPES = new Map([
  ["svg", "image/svg+xml"],
  ["png", "image/png"],
  ["gif", "image/gif"],
]);

/** A file that the program saved. A picture is shown too, unless the stage has the same. */
export function savedFile(name: string, content: Blob, isOnStage = false): HTMLElement {
  const get = button(say("Download"), () => download(name, content));
  const line = make("p", "remark", say("Saved {name}", { name }), get);
  const ending = name.slice(name.lastIndexOf(".") + 1).toLowerCase();
  const type = PICTURE_TYPES.get(ending);
  const isHeavy = ending === "svg" && content.size > LARGEST_SVG;
  if (type === undefined || isHeavy || (isOnStage && ending !== "gif")) return line;
  const src = URL.createObjectURL(content.slice(0, content.size, type));
  const image = Object.assign(make("img"), { alt: name, src });
  image.onload = image.onerror = (event) => {
    URL.revokeObjectURL(src);
    if (event instanceof Event && event.type === "error") image.remove();
  };
  return make("div", "picture", image, line);
}

export function picture(shown: Picture): HTMLElement {
  const { content } = shown;
  const image = make("img");
  image.alt = shown.caption ?? (shown.text || say("The picture"));
  // Unlike a `blob:` address, this is there at once, so the frames of an animation do not blink.
  image.decoding = "sync";
  const figure = (...buttons: HTMLElement[]) =>
    make("figure", "picture", image, caption(shown.caption ?? "", ...buttons));
  if (content.format === "svg") {
    image.src = `data:image/svg+xml,${encodeURIComponent(content.text)}`;
    return figure(
      button(say("Download SVG"), () => download("picture.svg", content.text)),
      button(say("Download PNG"), () => downloadAsPng(image)),
    );
  }
  image.src = `data:image/png;base64,${content.base64}`;
  image.width = shown.width * Math.ceil(LEAST_IMAGE_WIDTH / shown.width);
  image.classList.toggle("pixels", shown.width < LEAST_IMAGE_WIDTH);
  const file = () => new Blob([bytesOf(content.base64)]);
  return figure(button(say("Download PNG"), () => download("picture.png", file())));
}
