import { VertepError } from '@vertep/core';

/** A file or directory cannot be used as asked. It has been left as it was. */
export class StoreRefusedError extends VertepError {
  // oxlint-disable-next-line no-useless-constructor -- it narrows the code
  constructor(
    code:
      | 'no-store'
      | 'foreign-file'
      | 'newer-format'
      | 'older-format'
      | 'shard-count'
      | 'backup-target'
      | 'invalid-option',
    message: string,
  ) {
    super(code, message);
  }
}
