/** Thrown out of a turn that needs a file or a module. The turn is made again once `loaded` resolves. */
export class ChartNotLoaded extends Error {
  readonly loaded: Promise<void>;

  constructor(loaded: Promise<void>) {
    super('Something that the chart needs is being loaded.');
    this.loaded = loaded;
  }
}

/** A module that few pages need, so that the others never load it. */
export class OnFirstUse<Module> {
  readonly #import: () => Promise<Module>;
  #module: Module | undefined;

  constructor(importModule: () => Promise<Module>) {
    this.#import = importModule;
  }

  async load(): Promise<Module> {
    return (this.#module ??= await this.#import());
  }

  /** The module, if it has been loaded. */
  get ifLoaded(): Module | undefined {
    return this.#module;
  }

  /** The module, for a turn, which cannot wait. @throws ChartNotLoaded to have the turn made again once it is there. */
  get loaded(): Module {
    if (this.#module) return this.#module;
    throw new ChartNotLoaded(this.load().then(() => {}));
  }
}
