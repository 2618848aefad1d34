import { toJson } from '@vertep/core';
import type { Write } from '../../activation/write.js';
import { warningOf } from '../../actor/turn/rollback.js';
import type { Logger } from '../../common/logger.js';

/** Logs what the turns of a committed write had to say. */
export function logWrite(logger: Logger, actor: string, { notes = [], deadLetters = [] }: Write): void {
  for (const { message, reason, detail } of deadLetters)
    if (reason === 'error')
      logger.warn(`${message.name} is rolled back, and is a dead letter: ${detail}`, { actor });
  for (const note of notes) {
    if (note.kind === 'error') logger.warn(warningOf(note), { actor });
    else {
      const { label, value } = note;
      const text = value === undefined || typeof value === 'string' ? value : JSON.stringify(toJson(value));
      logger.info([label, text].filter(Boolean).join(': '), { actor });
    }
  }
}
