export { readScxml } from './read/read-scxml.js';
export { writeScxml } from './write/write-scxml.js';
