import { messageOf } from '../../errors.js';
import { ValueError, fromBase64, setOwn } from '../format.js';
import { parseXml } from '../xml.js';
import { ACCESSOR, CONFIGURABLE, ENUMERABLE, type Lock, type References, WRITABLE } from './tokens.js';

type Variables = Record<string, unknown>;

/**
 * The variables that `writeExactly` wrote. It yields after about each line.
 *
 * @throws ValueError with the code `damaged-value`, for lines that it did not write.
 */
export function* readExactly(
  lines: readonly string[],
  references: References | undefined,
): Generator<void, Variables> {
  try {
    return yield* new Reader(lines, references).read();
  } catch (cause) {
    throw new ValueError('damaged-value', `The saved variables cannot be read: ${messageOf(cause)}`, '$', {
      cause,
    });
  }
}

class Reader {
  readonly #lines: readonly string[];
  readonly #references: References | undefined;
  readonly #met: unknown[] = [];
  /** The objects whose content is to come, in order. */
  readonly #empty: object[] = [];
  #line = 0;
  #tokens: unknown[] = [];
  #at = 0;
  #pausedAtLine = 1;

  constructor(lines: readonly string[], references: References | undefined) {
    this.#lines = lines;
    this.#references = references;
  }

  *read(): Generator<void, Variables> {
    const root = this.#value(this.#next()) as Variables;
    for (const object of this.#empty) {
      if (object instanceof Uint8Array) {
        yield* this.#bytes(object);
        continue;
      }
      if (Array.isArray(object) || object instanceof Map || object instanceof Set) yield* this.#items(object);
      const first = this.#next();
      const lock = Array.isArray(first) ? (first[0] as Lock) : undefined;
      // An accessor or a read-only property of its prototype must not hear of an assignment.
      const isPlain = Object.getPrototypeOf(object) === Object.prototype;
      for (let left = (lock ? this.#next() : first) as number; left > 0; left--) {
        this.#property(object, isPlain);
        if (this.#isPauseDue()) yield;
      }
      if (lock === 'frozen') Object.freeze(object);
      else if (lock === 'sealed') Object.seal(object);
      else if (lock) Object.preventExtensions(object);
      if (this.#isPauseDue()) yield;
    }
    return root;
  }

  #isPauseDue(): boolean {
    if (this.#pausedAtLine === this.#line) return false;
    this.#pausedAtLine = this.#line;
    return true;
  }

  #next(): unknown {
    while (this.#at === this.#tokens.length) {
      if (this.#line === this.#lines.length) throw new SyntaxError('they end too early');
      this.#tokens = JSON.parse(this.#lines[this.#line++]!) as unknown[];
      this.#at = 0;
    }
    return this.#tokens[this.#at++];
  }

  *#bytes(bytes: Uint8Array): Generator<void, void> {
    for (let start = 0; start < bytes.length;) {
      const piece = fromBase64(this.#next() as string);
      bytes.set(piece, start);
      start += piece.length;
      if (this.#isPauseDue()) yield;
    }
  }

  *#items(target: unknown[] | Map<unknown, unknown> | Set<unknown>): Generator<void, void> {
    for (let left = this.#next() as number; left > 0; left--) {
      const item = this.#value(this.#next());
      if (Array.isArray(target)) target.push(item);
      else if (target instanceof Set) target.add(item);
      else target.set(item, this.#value(this.#next()));
      if (this.#isPauseDue()) yield;
    }
  }

  #property(object: object, isPlain: boolean): void {
    const first = this.#next();
    if (isPlain && typeof first === 'string')
      return setOwn(object as Variables, first, this.#value(this.#next()));
    const isMarked = Array.isArray(first) && first[0] === 'property';
    const flags = isMarked ? (first[1] as number) : WRITABLE | ENUMERABLE | CONFIGURABLE;
    const key = this.#value(isMarked ? this.#next() : first) as string | symbol;
    const value = this.#value(this.#next());
    const content =
      flags & ACCESSOR
        ? { get: value, set: this.#value(this.#next()) }
        : { value, writable: !!(flags & WRITABLE) };
    // The lock comes last, and is what makes the usual property of a locked object read-only.
    const attributes = { enumerable: !!(flags & ENUMERABLE), configurable: !!(flags & CONFIGURABLE) };
    Object.defineProperty(object, key, { ...content, ...attributes } as PropertyDescriptor);
  }

  #value(token: unknown): unknown {
    if (typeof token !== 'object' || token === null) return token;
    if (!Array.isArray(token)) return this.#open({});
    if (token.length === 0) return this.#open([]);
    const [kind, content, more] = token as [string | number, never, never];
    switch (kind) {
      case 'undefined':
        return undefined;
      case 'number':
        return Number(content);
      case 'bigint':
        return BigInt(content);
      case 'text':
        return Array.from({ length: content }, () => this.#next()).join('');
      case 'bare':
        return this.#open(Object.setPrototypeOf({}, null) as object);
      case 'date':
        return this.#open(new Date(content ?? NaN));
      case 'regexp':
        return this.#open(new RegExp(content, more));
      case 'map':
        return this.#open(new Map());
      case 'set':
        return this.#open(new Set());
      case 'bytes':
        return this.#open(new Uint8Array(content));
      case 'xml':
        return this.#whole(parseXml(content));
      case 'symbol':
        return this.#whole(Symbol(content ?? undefined));
      case 'registered':
        return this.#whole(Symbol.for(content));
      case 'named':
        return this.#whole(this.#references!.valueNamed(content));
    }
    if (typeof kind === 'number' && kind < this.#met.length) return this.#met[kind];
    throw new SyntaxError(`the kind ${JSON.stringify(kind)} is unknown`);
  }

  #open(object: object): object {
    this.#empty.push(object);
    return this.#whole(object);
  }

  #whole<T>(value: T): T {
    this.#met.push(value);
    return value;
  }
}
