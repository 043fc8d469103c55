// The stage: the one place of the turtles' drawing. All of a run's output passes through it.

import type { Client } from "../client";
import { byId, download, notify } from "../dom";
import type { Output } from "../protocol";
import { say } from "../words";
import { CodeMark } from "./code";
import { Controls } from "./controls";
import { Keys } from "./keys";
import { Player } from "./player";
import { type Moment, Scene } from "./scene";
import { Viewer } from "./viewer";

export type { Moment };

/** In seconds. After a longer gap between two frames, the turtle does not leap ahead. */
const LONGEST_FRAME = 0.1;

const ignore = () => {};

export class Stage {
  /** While it is set, the turtles do not walk, whatever the slider says. */
  drawsAtOnce = false;
  private readonly element = byId("stage");
  private readonly code = new CodeMark();
  private readonly player: Player;
  private readonly viewer: Viewer;
  private readonly controls: Controls;
  private readonly keys: Keys;
  private past?: Moment;
  private takesClicks = false;
  private isFrameDue = false;
  private lastFrame = 0;

  /** `deliver` gets the output that is not the stage's own, once the drawing has got that far. */
  constructor(
    private readonly engine: Client,
    deliver: (output: Output[]) => void,
  ) {
    const wake = () => this.wake();
    this.player = new Player(deliver, (credit) => engine.call("goOn", credit).catch(ignore));
    this.keys = new Keys((key) => engine.call("feed", "key", key).catch(ignore));
    this.viewer = new Viewer(wake, ({ x, y }) => {
      if (this.takesClicks) engine.call("feed", "click", JSON.stringify([x, y])).catch(ignore);
      return this.takesClicks;
    });
    this.controls = new Controls(this.viewer, (format) => void this.download(format), wake);
    this.element.append(this.viewer.element, this.controls.element);
    document.addEventListener("visibilitychange", () => this.take([]));
  }

  take(output: Output[]): void {
    const { player } = this;
    for (const item of output) {
      if (item.kind !== "listening") continue;
      player.isFilm = true;
      if (item.to === "key") this.keys.listen();
      else this.takesClicks = true;
    }
    player.add(output.filter((item) => item.kind !== "listening"));
    // A hidden page gets no frames, and its program should go on.
    if (document.hidden || player.isSwamped) player.catchUp();
    else if (!this.viewer.screen.isBehind && !player.isAtFrameEnd) player.play(this.pace, 0);
    this.wake();
  }

  /** Every run goes through here. When it is over, all its output has been delivered. */
  async during<T>(run: () => Promise<T>): Promise<T> {
    this.player.begin();
    return run().finally(() => {
      this.player.finish();
      this.takesClicks = false;
      this.keys.stop();
      this.viewer.settle();
      this.wake();
    });
  }

  /** Empties the stage, for a run that starts afresh. */
  reset(): void {
    this.player.finish();
    this.player.scene = new Scene();
    this.code.takeProgram();
    this.viewer.reset();
    this.showLatest();
  }

  /**
   * The drawing as of the output that was delivered last, or of the halt that the run has come
   * to. It copies only the turtles, and outlasts `clear` and `reset`.
   */
  mark(): Moment {
    return this.player.scene.moment();
  }

  /** Shows a marked drawing, whatever is drawn meanwhile, until `showLatest` or `reset`. */
  showAt(moment: Moment): void {
    this.past = moment;
    this.wake();
  }

  showLatest(): void {
    this.past = undefined;
    this.wake();
  }

  private get pace(): number {
    return this.drawsAtOnce ? Infinity : this.controls.pace(this.player.walked);
  }

  private wake(): void {
    this.element.hidden = !this.player.scene.isUsed && !this.past?.isUsed && !this.takesClicks;
    if (this.isFrameDue) return;
    this.viewer.canvas.ariaBusy = "true";
    this.isFrameDue = true;
    requestAnimationFrame((now) => this.frame(now / 1000));
  }

  private frame(now: number): void {
    const { player, viewer, controls } = this;
    const seconds = now - this.lastFrame > 1 ? 0 : Math.min(now - this.lastFrame, LONGEST_FRAME);
    [this.lastFrame, this.isFrameDue] = [now, false];
    if (!viewer.screen.isBehind) player.play(this.pace, seconds);
    const moment = this.past ?? player.shown;
    const stride = this.past ? undefined : player.stride;
    const { turtle: mover, pen } = player.scene;
    const turtles = Array.from(controls.hasTurtles ? moment.turtles : [])
      // In a game, a stamp would cover the ball that she has just drawn.
      .filter((turtle) => !player.isFilm || turtle.role !== "stamp")
      .map((turtle) => (stride && turtle === mover ? stride.turtle : turtle));
    const unfinished = stride?.line && { line: stride.line, ...pen };
    viewer.paint(
      moment,
      { hasGrid: controls.hasGrid, turtles, unfinished },
      seconds,
      stride?.turtle,
    );
    this.code.show(viewer.found?.code ?? stride?.code ?? 0, viewer.found !== undefined);
    if (player.isBusy || viewer.isMoving) this.wake();
    else viewer.canvas.ariaBusy = "false";
  }

  private async download(format: "svg" | "png"): Promise<void> {
    const file = await this.engine.call("drawing", format).catch(ignore);
    if (file instanceof Blob) download(`picture.${format}`, file);
    else notify(file ?? say("Zelva no longer has this drawing. Run the program again."));
  }
}
