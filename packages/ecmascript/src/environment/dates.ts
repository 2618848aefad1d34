import { toPrimitive, toText } from './conversion.js';
import { firstRulesText } from './function-text.js';
import { recorded } from './recorded.js';
import { running } from './running.js';

const ISO_DATE = /^(?:\d{4}|[+-]\d{6})(?:-\d\d){0,2}$/;
const ISO_LOCAL_TIME = /^[+-]?[\d-]+T[\d:.]+$/i;
const HAS_ZONE = /(?<![a-z])(?:Z|GMT|UTC?|[ECMP][SD]T)(?![a-z])|:\d\d(?:\.\d+)?\s*(?:[AP]M\s*)?[+-]\d/i;

/** The forms that the standard defines, with every field in its range. */
const STANDARD =
  /^\d{4}(?:-(?:0[1-9]|1[0-2])(?:-(?:0[1-9]|[12]\d|3[01])(?:T(?:[01]\d|2[0-3]):[0-5]\d(?::[0-5]\d(?:\.\d{3})?)?(?:Z|[+-](?:[01]\d|2[0-3]):[0-5]\d)?)?)?)?$/;

/** `Date.parse`. What an engine makes of other forms than the standard's is its own choice, and is recorded. */
function parse(value: unknown): number {
  const text = (running.scope.rules.exactLanguage ? toText(value) : String(textual(value))).trim();
  return isStandard(text) ? parseInUtc(text) : recorded(() => parseInUtc(text));
}

function isStandard(text: string): boolean {
  const [year = 0, month = 1, day = 1] = text.slice(0, 10).split('-').map(Number);
  return STANDARD.test(text) && new Date(Date.UTC(year, month - 1, day)).getUTCDate() === day;
}

/** Text that names no zone is read as UTC. */
function parseInUtc(text: string): number {
  if (ISO_DATE.test(text) || HAS_ZONE.test(text)) return Date.parse(text);
  return Date.parse(ISO_LOCAL_TIME.test(text) ? `${text}Z` : `${text} UTC`);
}

function timeOf(parts: unknown[]): number {
  if (parts.length === 0) return running.scope.time;
  if (parts.length > 1) return Date.UTC(...(parts as [number, number]));
  const [value] = parts;
  if (value instanceof Date) return value.getTime();
  if (running.scope.rules.exactLanguage) {
    const converted = toPrimitive(value, 'default');
    return typeof converted === 'string' ? parse(converted) : (converted as number);
  }
  const primitive = typeof value === 'object' && value !== null ? value.valueOf() : value;
  const isText = typeof primitive === 'string' || (typeof primitive === 'object' && primitive !== null);
  return isText ? parse(primitive) : (primitive as number);
}

/** `Date` for charts. It makes ordinary dates, so that they are the same as those from payloads and snapshots. */
export function ChartDate(...parts: unknown[]): unknown {
  if (!new.target) return dateToString(new Date(running.scope.time));
  return Reflect.construct(Date, [timeOf(parts)], new.target);
}
Object.assign(ChartDate, { prototype: Date.prototype, UTC: Date.UTC, parse, now: () => running.scope.time });
Object.defineProperty(ChartDate, 'name', { value: 'Date' });

/** The two halves of what `toString` gives on a machine set to UTC. */
function halves(date: Date): [day: string, time: string] | undefined {
  if (Number.isNaN(date.getTime())) return undefined;
  const [weekday, day, month, year, time] = date.toUTCString().replace(',', '').split(' ');
  return [`${weekday} ${month} ${day} ${year}`, `${time} GMT+0000 (Coordinated Universal Time)`];
}

function dateToString(date: Date): string {
  return halves(date)?.join(' ') ?? 'Invalid Date';
}

const joining = new Set<unknown>();

/** The `Array.prototype.join` of rules 1, with dates in UTC. Like the built-in, it shows an array within itself as nothing. */
export function join(items: ArrayLike<unknown>, separator?: string): string {
  if (joining.has(items)) return '';
  joining.add(items);
  try {
    return Array.prototype.map.call(items, textual).join(separator);
  } finally {
    joining.delete(items);
  }
}

/** Under rules 1, what stands for a value that may be turned into text: itself, unless that text would show the host's time zone. */
export function textual(value: unknown): unknown {
  if (typeof value === 'function' && value.toString === Function.prototype.toString)
    return { toString: () => firstRulesText(value) };
  if (typeof value !== 'object' || value === null) return value;
  if (value.toString === Date.prototype.toString) return dateToString(value as Date);
  return value.toString === Array.prototype.toString ? join(value as unknown[]) : value;
}

/** The UTC replacement for each method of a date that reads the host's time zone. */
export function utcMethods(): Record<string, unknown> {
  const methods: Record<string, (this: Date, year: number) => unknown> = {
    toString(this: Date) {
      return dateToString(this);
    },
    toDateString() {
      return halves(this)?.[0] ?? 'Invalid Date';
    },
    toTimeString() {
      return halves(this)?.[1] ?? 'Invalid Date';
    },
    getTimezoneOffset() {
      return Number.isNaN(this.getTime()) ? NaN : 0;
    },
    getYear() {
      return this.getUTCFullYear() - 1900;
    },
    setYear(year) {
      return this.setUTCFullYear(year >= 0 && year < 100 ? 1900 + Math.trunc(year) : year);
    },
  };
  const twins = Object.getOwnPropertyNames(Date.prototype)
    .filter((name) => /^[gs]etUTC/.test(name))
    .map((name): [string, unknown] => [name.replace('UTC', ''), Reflect.get(Date.prototype, name)]);
  return { ...methods, ...Object.fromEntries(twins) };
}
