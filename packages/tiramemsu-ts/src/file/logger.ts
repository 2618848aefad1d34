/** Where a store tells of its own work. A node's logger will do. */
export interface StoreLogger {
  info(message: string, details?: Record<string, unknown>): void;
  warn(message: string, details?: Record<string, unknown>): void;
}

/** A logger that has every level. One that is missing goes to standard error, which no program's output is read from. */
export function withDefaults(logger: Partial<StoreLogger> = {}): StoreLogger {
  const level =
    (name: keyof StoreLogger): StoreLogger['info'] =>
    (message, details) =>
      logger[name] ? logger[name](message, details) : console.error('%s', message);
  return { info: level('info'), warn: level('warn') };
}
