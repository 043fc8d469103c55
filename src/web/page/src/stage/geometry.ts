// Points, boxes, lines and arcs, with the y axis up.

export interface Point {
  x: number;
  y: number;
}

export const RADIANS = Math.PI / 180;

export const distance = (a: Point, b: Point) => Math.sqrt((a.x - b.x) ** 2 + (a.y - b.y) ** 2);

/** A way that turns `sweep` degrees to the left: a piece of a circle, or a straight line. */
export class Segment {
  constructor(
    readonly from: Point,
    readonly to: Point,
    readonly sweep: number,
  ) {}

  get isStraight(): boolean {
    return Math.abs(this.sweep) < 1e-3;
  }

  get centre(): Point {
    const { from, to } = this;
    const reach = 0.5 / Math.tan((this.sweep * RADIANS) / 2);
    return {
      x: (from.x + to.x) / 2 - (to.y - from.y) * reach,
      y: (from.y + to.y) / 2 + (to.x - from.x) * reach,
    };
  }

  get length(): number {
    if (this.isStraight) return distance(this.from, this.to);
    return distance(this.centre, this.from) * Math.abs(this.sweep) * RADIANS;
  }

  pointAt(share: number): Point {
    const { from, to } = this;
    if (this.isStraight) {
      return { x: from.x + (to.x - from.x) * share, y: from.y + (to.y - from.y) * share };
    }
    const { x, y } = this.centre;
    const angle = Math.atan2(from.y - y, from.x - x) + this.sweep * share * RADIANS;
    const radius = distance({ x, y }, from);
    return { x: x + radius * Math.cos(angle), y: y + radius * Math.sin(angle) };
  }

  /** Nearly so for an arc, which turns by a right angle at most. */
  distanceTo(point: Point): number {
    const { from, to } = this;
    const [x, y] = [to.x - from.x, to.y - from.y];
    const share = ((point.x - from.x) * x + (point.y - from.y) * y) / (x * x + y * y || 1);
    if (share <= 0 || share >= 1) return distance(point, share <= 0 ? from : to);
    if (this.isStraight) return distance(point, this.pointAt(share));
    const { centre } = this;
    const isOnItsSide = distance(point, this.pointAt(0.5)) < distance(from, to);
    return isOnItsSide ? Math.abs(distance(point, centre) - distance(from, centre)) : Infinity;
  }
}

export class Bounds {
  left = Infinity;
  right = -Infinity;
  bottom = Infinity;
  top = -Infinity;

  add(x: number, y: number, margin = 0): void {
    if (x - margin < this.left) this.left = x - margin;
    if (x + margin > this.right) this.right = x + margin;
    if (y - margin < this.bottom) this.bottom = y - margin;
    if (y + margin > this.top) this.top = y + margin;
  }

  copy(): Bounds {
    return Object.assign(new Bounds(), this);
  }
}
