export { DIDCOMM_PROCESSOR } from './processor.js';
