export { hostDocuments } from './host-documents.js';
export type {
  BindOptions,
  DocumentBinding,
  DocumentOptions,
  SharedDocument,
  SharedDocuments,
  YDoc,
} from './program/shared-document.js';
