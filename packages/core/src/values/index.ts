export { parseContent } from './content.js';
export { copyValue } from './copy.js';
export { decodeValue } from './decode.js';
export { type ValueLimits, encodeValue } from './encode.js';
export { ValueError } from './format.js';
export { type Json, toJson } from './to-json.js';
export { type XmlDocument, isXml, parseXml, xmlToString } from './xml.js';
