/** Takes a node's messages. `console` fits. `<log>` goes to `info`, once its turn is committed. */
export interface Logger {
  info(message: string, details?: Record<string, unknown>): void;
  warn(message: string, details?: Record<string, unknown>): void;
  error(message: string, details?: Record<string, unknown>): void;
}

/** A message may quote users' text, which must reach neither a terminal as commands nor `console` as a format. */
function printer(level: keyof Logger): Logger['info'] {
  return (message, details) => {
    const text = message.replace(
      /\p{Cc}/gu,
      (control) => `\\u${control.charCodeAt(0).toString(16).padStart(4, '0')}`,
    );
    console[level]('%s', text, ...(details ? [details] : []));
  };
}

export const consoleLogger: Logger = {
  info: printer('info'),
  warn: printer('warn'),
  error: printer('error'),
};
