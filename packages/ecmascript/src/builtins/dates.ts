import { isObject, ordinaryToPrimitive } from '../environment/conversion.js';
import { ChartDate, utcMethods } from '../environment/dates.js';
import { settingsOf } from '../environment/intl.js';
import { recorded } from '../environment/recorded.js';
import type { Callable } from '../environment/twins.js';
import { type Override, type Overrides, overriding } from './override.js';

function calling(method: unknown): Override {
  return (receiver, values) => Reflect.apply(method as Callable, receiver, values);
}

function formatting(name: string): Override {
  return (date, [locale, options], original) => {
    const settings = settingsOf(name, locale, options, true);
    return recorded(() => original(date, settings) as string);
  };
}

/** The built-ins that read the host's clock, zone or locale. */
export const DATES: Overrides = [
  ...Object.entries(utcMethods()).flatMap(([name, method]) =>
    overriding(Date.prototype, { [name]: calling(method) }),
  ),
  ...['toLocaleString', 'toLocaleDateString', 'toLocaleTimeString'].flatMap((name) =>
    overriding(Date.prototype, { [name]: formatting(name) }),
  ),
  ...overriding(Date.prototype, {
    [Symbol.toPrimitive]: (date: unknown, [hint], original) =>
      isObject(date) && (hint === 'string' || hint === 'default')
        ? ordinaryToPrimitive(date, true)
        : original(date, [hint]),
  }),
  ...['now', 'parse'].flatMap((name) => overriding(Date, { [name]: calling(Reflect.get(ChartDate, name)) })),
];
