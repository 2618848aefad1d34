/** Enough of JSON to find its numbers: escapes and quotes tell where strings end. */
const TOKENS = /\\.|"|-?\d[\d.eE+-]*/g;
/** A number with no exponent, and up to this many digits, always survives. */
const SAFE_DIGITS = 15;
/** Where a value may begin, the start of a number that is longer than that or has an exponent. */
const DOUBTFUL = /(?:^|[:,[\s])-?(?:[\d.]{15}|[\d.]+[eE])/;
/** C and Java print a double with up to this many. */
const DOUBLE_DIGITS = 17;

/** If valid JSON has a number that parsing would change, such as a 64-bit id, says so of the text called `noun`. */
export function describeInexactNumber(json: string, noun: string): string | undefined {
  if (!DOUBTFUL.test(json)) return undefined;
  let isInString = false;
  for (const { 0: token, index } of json.matchAll(TOKENS)) {
    if (token === '"') isInString = !isInString;
    else if (!isInString && !survives(token)) {
      const shown = token.length > 40 ? `${token.slice(0, 40)}…` : token;
      return `The number ${shown}, at character ${index + 1} of ${noun}, would become ${Number(token)}. Send it as a string: "${shown}".`;
    }
  }
  return undefined;
}

function survives(literal: string): boolean {
  if (literal.length <= SAFE_DIGITS && !/e/i.test(literal)) return true;
  const value = Number(literal);
  if (!Number.isFinite(value)) return false;
  const digits = significantDigits(literal);
  if (digits === significantDigits(String(value))) return true;
  // 0.10000000000000001 is 0.1, as other languages print it. A long whole number may be an id, so it gets no such leave.
  const isPrintedDouble = /[.e]/i.test(literal) && digits.length <= DOUBLE_DIGITS;
  return isPrintedDouble && digits === significantDigits(value.toPrecision(digits.length));
}

/** Without the sign, the point, the exponent, and the zeros at both ends. */
function significantDigits(literal: string): string {
  const digits = literal.replace(/e.*|\D/gi, '');
  return /[1-9](?:\d*[1-9])?/.exec(digits)?.[0] ?? '';
}
