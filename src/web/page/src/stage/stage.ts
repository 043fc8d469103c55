// The stage: the one place of the turtles' drawing. All of a run's output passes through it.

import type { Client } from "../client";
import type { Output } from "../protocol";
import { Player } from "./player";
import { type Moment, Scene } from "./scene";

export type { Moment };

export class Stage {
  /** While it is set, the turtles do not walk, whatever the slider says. */
  drawsAtOnce = false;
  private readonly player: Player;
  protected past?: Moment;

  /** `deliver` gets the output that is not the stage's own, once the drawing has got that far. */
  constructor(_engine: Client, deliver: (output: Output[]) => void) {
    this.player = new Player(deliver, () => {});
  }

  take(output: Output[]): void {
    this.player.add(output);
    this.player.finish();
  }

  /** Every run goes through here. When it is over, all its output has been delivered. */
  async during<T>(run: () => Promise<T>): Promise<T> {
    this.player.begin();
    return run().finally(() => this.player.finish());
  }

  /** Empties the stage, for a run that starts afresh. */
  reset(): void {
    this.player.finish();
    this.player.scene = new Scene();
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
  }

  showLatest(): void {
    this.past = undefined;
  }
}
