import { ChartDate } from '../environment/dates.js';
import { ChartString, globals } from '../environment/globals.js';

/*
 * The members of the built-ins in ECMAScript 2023. A chart sees no others.
 *
 * `!push` changes its receiver. `+map` returns a new object. After a colon comes a letter for each argument: `t` may
 * be turned into text, `f` is called, and `_` is neither. `t*` stands for all the rest. `@name` is a well-known symbol.
 */

const prototypeOf = (value: object): object => Object.getPrototypeOf(value) as object;
const each = (names: string, form: (name: string) => string): string =>
  names.split(/\s+/).map(form).join(' ');

const arrayIterator = prototypeOf([].values());
/** What generator functions inherit from. */
export const generatorFunction: { prototype: object } = prototypeOf(function* () {}) as { prototype: object };
/** What `Uint8Array` inherits from. */
export const TypedArray: { prototype: object } = prototypeOf(Uint8Array) as { prototype: object };
/** The prototype that all the built-in iterators share. */
export const iterator: object = prototypeOf(arrayIterator);
/** The classes of errors. */
export const ERRORS: ErrorConstructor[] = [
  Error,
  EvalError,
  RangeError,
  ReferenceError,
  SyntaxError,
  TypeError,
  URIError,
  AggregateError as unknown as ErrorConstructor,
];
/** The functions of `Math` whose last digits an engine may choose. */
export const INEXACT_MATH =
  'acos acosh asin asinh atan atanh atan2 cbrt cos cosh exp expm1 hypot log log1p log10 log2 sin sinh tan tanh';
/** The names of the well-known symbols. */
const SYMBOLS = `asyncIterator hasInstance isConcatSpreadable iterator match matchAll replace search species
  split toPrimitive toStringTag unscopables`;

const LISTS = `at !copyWithin entries every:f !fill +filter:f find:f findIndex:f findLast:f findLastIndex:f forEach:f
  includes indexOf join:t keys lastIndexOf +map:f reduce:f reduceRight:f !reverse +slice some:f !sort:f toLocaleString
  +toReversed +toSorted:f toString values +with @iterator`;
const COLLECTIONS = '!clear !delete entries forEach:f has keys size values @iterator @toStringTag';
const DATE_FIELDS = 'Date FullYear Hours Milliseconds Minutes Month Seconds';
const VIEW_TYPES = 'BigInt64 BigUint64 Float32 Float64 Int8 Int16 Int32 Uint8 Uint16 Uint32';

/** Each built-in object with its members, besides `constructor`, `length`, `name` and `prototype`. */
export const MEMBERS: [owner: object, members: string][] = [
  [
    Object,
    `assign +create defineProperties defineProperty:_t +entries freeze +fromEntries getOwnPropertyDescriptor:_t
    getOwnPropertyDescriptors +getOwnPropertyNames getOwnPropertySymbols getPrototypeOf hasOwn:_t is isExtensible
    isFrozen isSealed +keys preventExtensions seal setPrototypeOf +values`,
  ],
  [
    Object.prototype,
    `hasOwnProperty:t isPrototypeOf propertyIsEnumerable:t toLocaleString toString valueOf __proto__
    !__defineGetter__:tf !__defineSetter__:tf __lookupGetter__:t __lookupSetter__:t`,
  ],
  [Function.prototype, 'apply arguments bind call caller toString @hasInstance'],
  [Array, '+from:_f isArray +of @species'],
  [Array.prototype, `${LISTS} +concat +flat +flatMap:f !pop !push !shift !+splice +toSpliced !unshift`],
  [TypedArray, '+from:_f +of @species'],
  [TypedArray.prototype, `${LISTS} buffer byteLength byteOffset !set subarray @toStringTag`],
  [Uint8Array, 'BYTES_PER_ELEMENT'],
  [Uint8Array.prototype, 'BYTES_PER_ELEMENT'],
  [ArrayBuffer, 'isView @species'],
  [ArrayBuffer.prototype, 'byteLength slice @toStringTag'],
  [
    DataView.prototype,
    `buffer byteLength byteOffset @toStringTag ${each(VIEW_TYPES, (type) => `get${type} !set${type}`)}`,
  ],
  [ChartString, 'fromCharCode fromCodePoint raw:_t*'],
  [
    String.prototype,
    `at charAt charCodeAt codePointAt concat:t* endsWith includes indexOf:t lastIndexOf:t localeCompare +match
    matchAll normalize padEnd:_t padStart:_t repeat replace replaceAll search slice +split startsWith substr substring
    toLocaleLowerCase toLocaleUpperCase toLowerCase toString toUpperCase trim trimEnd trimLeft trimRight trimStart
    valueOf anchor:t big blink bold fixed fontcolor:t fontsize:t italics link:t small strike sub sup @iterator`,
  ],
  [RegExp, '@species'],
  [
    RegExp.prototype,
    `dotAll +exec flags global hasIndices ignoreCase multiline source sticky test toString unicode +@match @matchAll
    @replace @search +@split`,
  ],
  [
    Number,
    `EPSILON isFinite isInteger isNaN isSafeInteger MAX_SAFE_INTEGER MAX_VALUE MIN_SAFE_INTEGER MIN_VALUE NaN
    NEGATIVE_INFINITY parseFloat:t parseInt POSITIVE_INFINITY`,
  ],
  [Number.prototype, 'toExponential toFixed toLocaleString toPrecision toString valueOf'],
  [BigInt, 'asIntN asUintN'],
  [BigInt.prototype, 'toLocaleString toString valueOf @toStringTag'],
  [Boolean.prototype, 'toString valueOf'],
  [Symbol, `for:t keyFor ${SYMBOLS}`],
  [Symbol.prototype, 'description toString valueOf @toPrimitive @toStringTag'],
  [JSON, 'parse:t stringify:_f @toStringTag'],
  [
    globals.Math as object,
    `${INEXACT_MATH} abs ceil clz32 floor fround imul max min pow random round sign sqrt trunc E LN10 LN2 LOG10E LOG2E
    PI SQRT1_2 SQRT2 @toStringTag`,
  ],
  [ChartDate, 'now parse UTC'],
  [
    Date.prototype,
    `${each(DATE_FIELDS, (field) => `get${field} getUTC${field} !set${field} !setUTC${field}`)} getDay getUTCDay
    getTime !setTime getTimezoneOffset getYear !setYear toDateString toGMTString toISOString toJSON toLocaleDateString
    toLocaleString toLocaleTimeString toString toTimeString toUTCString valueOf @toPrimitive`,
  ],
  [Map, '@species'],
  [Map.prototype, `${COLLECTIONS} get !set`],
  [Set, '@species'],
  [Set.prototype, `${COLLECTIONS} !add`],
  [WeakMap.prototype, '!delete get has !set @toStringTag'],
  [WeakSet.prototype, '!add !delete has @toStringTag'],
  // It is in no standard, but custom error classes often call it.
  [Error, 'captureStackTrace'],
  ...ERRORS.map((kind): [object, string] => [kind.prototype, 'message toString']),
  [iterator, '@iterator'],
  [generatorFunction, '@toStringTag'],
  [generatorFunction.prototype, 'next return throw @toStringTag'],
  ...[[].values(), new Map().values(), new Set().values(), ''[Symbol.iterator](), ''.matchAll(/./g)].map(
    (sample): [object, string] => [prototypeOf(sample), 'next @toStringTag'],
  ),
];

/** One member of a built-in. */
export interface Member {
  key: string | symbol;
  name: string;
  mutates: boolean;
  makes: boolean;
  signature: string;
}

/** Reads a list of members. */
export function parseMembers(members: string): Member[] {
  return members.split(/\s+/).map((text) => {
    const [, mutates, makes, symbol, name = '', signature = ''] = /^(!?)(\+?)(@?)(\w+):?(.*)/.exec(text)!;
    const key = symbol ? (Reflect.get(Symbol, name) as symbol) : name;
    return { key, name, mutates: mutates !== '', makes: makes !== '', signature };
  });
}
