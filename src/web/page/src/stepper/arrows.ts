// Arrows from values to the boxes of shared records. They run between the boxes, never across one.

const SVG = "http://www.w3.org/2000/svg";
/** In pixels: how far the first lane is from a box, and each further one from it. */
const MARGIN = 9;
const LANE = 5;
const LANES = 4;

export function drawArrows(sheet: HTMLElement): void {
  sheet.querySelector("svg")?.remove();
  const origin = sheet.getBoundingClientRect();
  const placeOf = (element: Element) => {
    const { x, y, width, height } = element.getBoundingClientRect();
    return new DOMRect(x - origin.x, y - origin.y, width, height);
  };
  const svg = document.createElementNS(SVG, "svg");
  svg.ariaHidden = "true";
  const taken = new Map<string, number>();
  const lane = (gap: string) => {
    const count = taken.get(gap) ?? 0;
    taken.set(gap, count + 1);
    return count % LANES;
  };
  for (const socket of sheet.querySelectorAll<HTMLElement>(".socket")) {
    const target = sheet.querySelector(`.box[data-record="${socket.dataset.record}"]`);
    const home = socket.closest(".box");
    socket.classList.toggle("loose", !target);
    if (!target || !home) continue;
    const [from, own, to] = [placeOf(socket), placeOf(home), placeOf(target)];
    const [x, y] = [from.x + from.width / 2, from.y + from.height / 2];
    let way: string;
    if (to.left > own.right && to.left - own.right < 2 * (MARGIN + LANES * LANE)) {
      const [middle, end] = [(own.right + to.left) / 2, to.top + 12];
      way = `H${own.right} C${middle} ${y} ${middle - 8} ${end} ${to.left - 8} ${end} h7 m-6 -4 l6 4 l-6 4`;
    } else {
      const [side, top] = [lane(`beside ${own.right}`), lane(`above ${to.top}`)];
      const end = to.left + 16 + 2 * LANE * top;
      way = `H${own.right + MARGIN + LANE * side} V${to.top - MARGIN - LANE * top} H${end} V${to.top - 1} m-4 -6 l4 6 l4 -6`;
    }
    const path = svg.appendChild(document.createElementNS(SVG, "path"));
    path.setAttribute("d", `M${x} ${y} ${way}`);
    path.classList.toggle("changed", socket.previousElementSibling?.matches("mark") ?? false);
  }
  sheet.append(svg);
}
