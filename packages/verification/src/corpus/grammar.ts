/*
 * Forms of generated chart code. A name in «guillemets» stands for another form. Most forms give a value of their
 * kind, and some take any value, so that conversions and errors are tried too.
 */

/** The variables that generated code uses, and their first values. */
export const VARIABLES: Record<string, string> = {
  a: '3',
  b: '"b"',
  nothing: 'null',
  list: '[3, 1, 2]',
  record: '{ n: 1, inner: { items: [1, 2] } }',
  map: 'new Map([["k", 1]])',
  when: 'new Date(1700000000000)',
  seen: '[]',
};

/** `note` shows in which order operands are evaluated, and whether they are. */
export const HELPERS = `function note(value) { seen.push(typeof value); return value }
  const twice = (value, by = 2 ** 0.5) => value * by;
  class Box { #held = 1; add(n) { return this.#held += n } grow() { return this.#held **= 1.5 } }`;

const forms = (text: string): string[] => text.split(/\s*(?:\n| ¦ )\s*/);

/** The forms of each kind that hold no other. */
export const LEAVES: Record<string, string[]> = {
  number: forms('0 ¦ 1 ¦ 2 ¦ 3 ¦ 7 ¦ 10 ¦ (-1) ¦ 0.1 ¦ 1.06 ¦ 2.5 ¦ 1e21 ¦ 123.456 ¦ NaN ¦ record.n'),
  text: forms(`"" ¦ "a" ¦ "Ab c" ¦ "a-B_1" ¦ "12" ¦ "Straße" ¦ "İı" ¦ "e\\u0301" ¦ "ɤ\\ua7cb" ¦ "\\u{10d50}x" ¦ "{d}"
    "{bad" ¦ "[1, {\\"x\\": 2}]" ¦ "😀"`),
  date: forms(`when ¦ new Date(0) ¦ new Date(2024, 6, 1, 23) ¦ new Date("2024-03-10T02:30") ¦ new Date("March 7, 2021 10:00")
    new Date("2023-02-31") ¦ new Date("2024-01-01T00:00:00.000+05:45")`),
  pattern:
    forms(`/a/ ¦ /\\w+/g ¦ /(?<first>.)(x)?/d ¦ /\\p{L}/gu ¦ /\\p{Lu}+/u ¦ /ss|\\ua7cb/giu ¦ /(?<s>S)|(é)/gid ¦ /(?:)/giu
    /\\P{L}/uy`),
  list: forms('list ¦ [] ¦ [3, , 1, undefined] ¦ ["b", "A", "a"] ¦ [when, 10, 9] ¦ record.inner.items'),
  key: forms('"n" ¦ "inner" ¦ "length" ¦ 0 ¦ 1 ¦ when ¦ "missing" ¦ [when]'),
  place: forms('a ¦ b ¦ record.n ¦ record.extra ¦ list[0] ¦ record.inner.items[1] ¦ (record.n) ¦ nothing.x'),
  any: forms('a ¦ b ¦ nothing ¦ undefined ¦ true ¦ 2n ¦ record ¦ list ¦ when ¦ map ¦ 1.5 ¦ "x"'),
  statement: forms('a++; ¦ --record.n; ¦ list.pop(); ¦ delete record.extra; ¦ b = "b";'),
};

/** The forms of each kind that hold others. */
export const BRANCHES: Record<string, string[]> = {
  number:
    forms(`(«number» + «number») ¦ («number» * «number») ¦ («number» / «number») ¦ («any» - «any») ¦ (-«any»)
    («number» ** «number») ¦ (1000 * 1.06 ** «number») ¦ Math.pow(«number», «any») ¦ Math.sin(«number») ¦ Math.exp(«number»)
    Math.log10(«any») ¦ Math.hypot(«number», «number») ¦ Math["ta" + "nh"](«number») ¦ twice(«number») ¦ new Box().grow()
    new Box().add(«number») ¦ (({ cos }) => cos(«number»))(Math) ¦ parseInt(«any», 36) ¦ parseFloat(«any») ¦ «text».length
    «date».getHours() ¦ «date».getTimezoneOffset() ¦ «date»["getD" + "ay"]() ¦ Date.parse(«text») ¦ Date.parse(«date»)
    (({ getMinutes }) => getMinutes.call(«date»))(when) ¦ Date.prototype.getDate.bind(«date»)() ¦ «text».indexOf(«any»)
    «text».localeCompare(«text») ¦ «text».localeCompare(«text», "sv") ¦ «text».search(«pattern») ¦ «list».length`),
  text: forms(`(«text» + «any») ¦ \`<\${«any»}|\${«any»}>\` ¦ String(«any») ¦ «text».toUpperCase() ¦ «text».toLowerCase()
    «text».normalize("NFC") ¦ «text».toLocaleUpperCase("tr") ¦ «text».replace(«text», «any») ¦ «text».padEnd(45, «any»)
    «text».replace(«pattern», "[$&$1]") ¦ «text».replaceAll(«pattern», () => «any») ¦ «text».concat(«any», «date»)
    «list».join(«any») ¦ «number».toString(3) ¦ «number».toFixed(2) ¦ JSON.stringify(«any») ¦ encodeURIComponent(«any»)
    «date».toString() ¦ «date».toTimeString() ¦ "".trim.call(«any») ¦ new RegExp(«date»).source ¦ Error(«any»).message
    String.raw\`a\${«any»}\` ¦ Symbol(«any»).description ¦ typeof «any» ¦ «number».toLocaleString("de")
    «date».toLocaleString("en-US", { timeZone: "Asia/Tokyo" }) ¦ new (class extends Error {})(«any»).message
    new Intl.NumberFormat("fr", { style: "currency", currency: "EUR" }).format(«number»)
    new Intl.DateTimeFormat("de", { timeZone: "UTC", dateStyle: "long" }).format(«date»)`),
  date: forms(
    'new Date(«number») ¦ new Date(«text») ¦ new Date(«date») ¦ new Date(2020, «number», «number»)',
  ),
  pattern: forms('new RegExp(«text», "giu") ¦ RegExp(«pattern»)'),
  list: forms(`[«any», «any»] ¦ [...«list», «any»] ¦ [...«any»] ¦ «list».map(String) ¦ «list».map(Math.cbrt)
    «list».map((item) => item + «any») ¦ «list».toSorted() ¦ [«date», «text», «date»].sort() ¦ «list».concat(«list»)
    [7, 1, 10, 3, 1, 2.5].sort((x, y) => y - x) ¦ «text».split(«pattern») ¦ «text».split(«any»)
    [...(«text».match(«pattern») ?? [])] ¦ [...«text».matchAll(«pattern»)].map((m) => [m.index, ...m, m.groups, m.indices?.[1]])
    Object.keys(«any») ¦ Object.entries({ [«any»]: 1 }) ¦ Array.from(«text», (c) => «pattern».test(c))
    [...(function* () { yield* «list»; yield «any» })()] ¦ ((strings, ...values) => values)\`\${«any»}\``),
  key: forms('note(«key»)'),
  place: forms('record[«key»] ¦ note(record).n ¦ note(list)[note(1)]'),
  any: forms(`«number» ¦ «number» ¦ «text» ¦ «text» ¦ «text» ¦ «date» ¦ «list» ¦ «list» ¦ note(«any») ¦ («any» + «any»)
    («any» == «any») ¦ («any» != «any») ¦ («any» < «any») ¦ («any» >= «any») ¦ («any» ?? «any») ¦ («any» && «any»)
    («any» ? «any» : «any») ¦ («any», «any») ¦ («key» in Object(«any»)) ¦ («any» instanceof Date) ¦ («any»)[«key»]
    («any»)?.[«key»] ¦ («any»)?.inner.items.join(",") ¦ («any»)?.[note("at")](«any») ¦ («any»).at?.(note(0))
    ((«any»)?.toString)() ¦ («any»)?.missing?.(«any»).x ¦ (delete nothing?.[note(1)].x) ¦ («any»)() ¦ new («any»)()
    ({ x: «any», ...«any» }) ¦ Object.fromEntries([[«any», «any»]]) ¦ JSON.parse(«text») ¦ («place» = «number»)
    («place» += «text») ¦ («place» **= «number») ¦ («place» ??= «number») ¦ («place»++) ¦ record.hasOwnProperty(«key»)
    ({ valueOf: () => note(1), toString: () => note("t") } + «any») ¦ (({ n = «any», ...rest }) => [n, rest])(«any»)`),
  statement:
    forms(`«place» = «any»; ¦ «place» = «any»; ¦ record.inner.deep = { list: [«any», { at: «any» }] };
    «place» += «any»; ¦ «place» *= «any»; ¦ «place» ||= «any»; ¦ list.push(«any»); ¦ list.splice(1, 1, «any»); ¦ list.sort();
    map.set(«text», «any»); ¦ Object.assign(record, { merged: «any» }); ¦ when.setHours(«number»); ¦ delete record[«key»];
    [«place», «place» = «any»] = «list»; ¦ ({ n: «place», [«key»]: b } = «any» ?? 0); ¦ a = ({ length: b } = «list»);
    var { length: a, constructor: { name: b } } = «any»; ¦ if («any») «statement» else «statement»
    for (const item of «list».slice(0, 3)) { b = item; «statement» } ¦ for («place» in «any») seen.push(1);
    for (let i = 0; i < 2; i++) { if («any») continue; «statement» } ¦ { let map = new Map([[1, «any»]]); «statement» b = map; }
    switch («any») { case 1: «statement» default: «statement» } ¦ (() => { «statement» })();
    try { «statement» throw «any»; } catch (error) { b = error instanceof Error ? error.name : error; } finally { «statement» }`),
};

/** Statements whose results ECMAScript leaves to the engine, so that only a replay can be compared with them. */
export const ENGINE_STATEMENTS: string[] =
  forms(`try { JSON.parse(«text»); («any»)(); } catch (error) { b = [error.message, error.code, String(error), error.stack]; }
    try { «statement» nothing.x; } catch ({ message, stack }) { record.failure = { message, stack }; }
    try { new RegExp("(?i:a)|(?<x>b)|(?<x>c)"); b = "made"; } catch (error) { b = error.message; }
    list = [5, 3, 8, 1, 9, 2].sort(() => Math.random() - 0.5); ¦ b = String(twice) + Math.max + Box;
    b = [typeof Object.groupBy, typeof new Set().union, "map" in list.keys(), typeof RegExp.escape, typeof Math.f16round];
    b = Object.getOwnPropertyNames(Set.prototype).concat(Object.keys(Error), Object.getOwnPropertyNames(Math));
    b = JSON.parse("[1]", (...values) => values.length);`);
