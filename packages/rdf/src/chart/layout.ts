import type { Rewrite } from './describe.js';

/** A template literal or a line continuation, in which indentation is part of a value. */
const KEEPS_INDENTATION = /`|\\\n/;

/** Takes out of a string what cannot change the behaviour of a chart: line ends and indentation. */
export const withoutLayout: Rewrite = (written, form) => {
  const text = written.replace(/\r\n?/g, '\n');
  if (form === 'text') return text;
  const trimmed = trimSpaces(text);
  // The white space inside inline XML reaches the chart as text nodes.
  if (form === 'code' ? KEEPS_INDENTATION.test(trimmed) : trimmed.startsWith('<')) return trimmed;
  return trimmed.split('\n').map(trimSpaces).filter(Boolean).join('\n');
};

/** Unlike `String.trim`, leaves a no-break space, which counts in inline text. */
function trimSpaces(text: string): string {
  let start = 0;
  let end = text.length;
  while (start < end && ' \t\n'.includes(text.charAt(start))) start++;
  while (start < end && ' \t\n'.includes(text.charAt(end - 1))) end--;
  return text.slice(start, end);
}
