import { ValueError } from './format.js';
import { parseXml } from './xml.js';

/** The value of inline text: JSON if it is JSON, else a document if it is XML, else the text with its spaces normalised. */
export function parseContent(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    if (!(error instanceof SyntaxError)) throw error;
  }
  const trimmed = text.trim();
  try {
    if (trimmed.startsWith('<')) return parseXml(trimmed);
  } catch (error) {
    if (!(error instanceof ValueError)) throw error;
  }
  return text.replace(/[ \t\r\n]+/g, ' ').replace(/^ | $/g, '');
}
