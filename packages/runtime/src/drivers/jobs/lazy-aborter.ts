/** Like an `AbortController`, but it makes its signal on demand: one costs about as much as a turn, and most go unread. */
export class LazyAborter {
  #controller: AbortController | undefined;
  #abortion: { reason: unknown } | undefined;

  get isAborted(): boolean {
    return this.#abortion !== undefined;
  }

  get signal(): AbortSignal {
    this.#controller ??= new AbortController();
    if (this.#abortion) this.#controller.abort(this.#abortion.reason);
    return this.#controller.signal;
  }

  abort(reason: unknown): void {
    this.#abortion ??= { reason };
    this.#controller?.abort(this.#abortion.reason);
  }
}
