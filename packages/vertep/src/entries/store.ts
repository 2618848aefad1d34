// For the author of a storage backend.
export * from '@vertep/store';
