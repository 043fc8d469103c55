// A picture. It goes into an `<img>`, where nothing in it can run or load anything.

import { button, download, make, notify } from "../dom";
import type { Picture } from "../protocol";
import { bytesOf } from "../share";
import { caption } from "./values";

/** A smaller image is enlarged, so that its pixels can be seen. */
const LEAST_IMAGE_WIDTH = 240;

const svgFile = (svg: string) => new Blob([svg], { type: "image/svg+xml" });

async function load(image: HTMLImageElement, content: Blob): Promise<void> {
  const address = URL.createObjectURL(content);
  await new Promise((done) => {
    image.onload = image.onerror = done;
    image.src = address;
  });
  URL.revokeObjectURL(address);
}

async function downloadAsPng(svg: string): Promise<void> {
  const [image, canvas] = [make("img"), make("canvas")];
  await load(image, svgFile(svg));
  [canvas.width, canvas.height] = [2 * image.width, 2 * image.height];
  canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
  canvas.toBlob((png) =>
    png ? download("picture.png", png) : notify("This picture is too large for a PNG here."),
  );
}

const PICTURE_TYPES = new Map([
  ["svg", "image/svg+xml"],
  ["png", "image/png"],
  ["gif", "image/gif"],
]);

/** A file that the program saved, which is also shown if it is a picture. */
export function savedFile(name: string, content: Blob): HTMLElement {
  const get = button("Download", () => download(name, content));
  const line = make("p", "remark", `Saved ${name}`, get);
  const type = PICTURE_TYPES.get(name.slice(name.lastIndexOf(".") + 1).toLowerCase());
  if (type === undefined) return line;
  const image = Object.assign(make("img"), { alt: name });
  image.addEventListener("error", () => image.remove());
  void load(image, content.slice(0, content.size, type));
  return make("div", "picture", image, line);
}

export function picture(shown: Picture, mayMove: boolean): HTMLElement {
  const { content } = shown;
  const image = make("img");
  image.alt = shown.caption ?? (shown.text || "The drawing");
  if (content.format === "png") {
    const file = new Blob([bytesOf(content.base64)], { type: "image/png" });
    void load(image, file);
    image.width = shown.width * Math.ceil(LEAST_IMAGE_WIDTH / shown.width);
    image.classList.toggle("pixels", shown.width < LEAST_IMAGE_WIDTH);
    const get = button("Download PNG", () => download("picture.png", file));
    return make("figure", "picture", image, caption(shown.caption ?? "", get));
  }
  const { still, scene, animated } = content;
  const show = (text: string) => void load(image, svgFile(text));
  const moves = mayMove && !matchMedia("(prefers-reduced-motion: reduce)").matches;
  show(moves && animated ? animated : (scene ?? still));
  const footer = caption(
    shown.caption ?? "",
    animated !== null && button("Draw again", () => show(animated)),
    button("Download SVG", () => download("picture.svg", still)),
    button("Download PNG", () => void downloadAsPng(still)),
  );
  return make("figure", "picture", image, footer);
}
