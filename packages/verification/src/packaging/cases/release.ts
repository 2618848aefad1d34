import type * as Facade from 'vertep';

/** The exports of some release of `vertep`. Stores are written through it, so that an earlier release can write them. */
export type Release = typeof Facade;
