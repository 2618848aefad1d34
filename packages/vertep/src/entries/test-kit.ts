/**
 * What every storage backend must do, as cases for any test framework.
 * @module
 */
export * from '@vertep/store/test-kit';
