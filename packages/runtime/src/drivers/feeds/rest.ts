import type { Shell } from '../../shell/shell.js';

/** The wait between two rounds of a loop, which others may cut short. */
export class Rest {
  readonly #shell: Shell;
  #wake: (() => void) | undefined;

  constructor(shell: Shell) {
    this.#shell = shell;
  }

  /**
   * On the real clock it keeps the process alive, as a server does. Virtual time stops only for a wait that `isDue`,
   * since it would otherwise stop at every poll.
   */
  take(delayMs: number, isDue: boolean): Promise<void> {
    return new Promise((resolve) => {
      const background = !isDue && this.#shell.clock !== undefined;
      const cancel = this.#shell.setTimer(delayMs, () => this.end(), { background });
      this.#wake = () => (cancel(), resolve());
    });
  }

  end(): void {
    const wake = this.#wake;
    this.#wake = undefined;
    wake?.();
  }
}
