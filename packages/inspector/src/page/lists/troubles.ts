import type { StoredTrouble } from '@vertep/store';

/** An item of `/v1/troubles`. */
export type Trouble = Pick<StoredTrouble, 'actor' | 'kind' | 'message' | 'foundAtMs'>;

/** For each kind of trouble, what it is called and what to do about it. */
export const TROUBLES: Record<Trouble['kind'], { title: string; advice: string }> = {
  diverged: {
    title: 'Diverged',
    advice: 'Replay no longer agrees with the journal, so the actor has stopped. Repair lets it run on.',
  },
  damaged: {
    title: 'Cannot run',
    advice: 'What is stored cannot be loaded or added to. If the store is damaged, restore it from a backup.',
  },
  'missing-code': {
    title: 'Missing code',
    advice:
      "The node lacks functions of the actor's chart. Its mail and timers wait for a deploy that has them.",
  },
  runaway: {
    title: 'Runaway',
    advice: 'The actor makes work faster than it can be done. Pause it, and look for a loop in its journal.',
  },
};
