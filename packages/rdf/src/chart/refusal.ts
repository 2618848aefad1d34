import { ChartError } from '@vertep/core';

/** Refuses a chart. A statement has no line, so a message about one names its node instead. */
export function refusal(file: string | undefined, code: string, messages: string[], line = 0): ChartError {
  const place = { file, line, column: line > 0 ? 1 : 0 };
  return new ChartError(
    messages.map((message) => ({
      ...place,
      severity: 'error',
      code,
      message: message.replace(/\p{Cc}/gu, ' '),
    })),
  );
}
