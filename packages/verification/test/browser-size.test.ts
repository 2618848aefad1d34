import { expect, test } from 'vitest';
import { BUNDLE_TARGET_BYTES, measureBundle } from '../src/browser/bundle.js';

test('a page loads a whole node within the size target', async () => {
  const { gzippedBytes } = await measureBundle();
  expect(gzippedBytes).toBeGreaterThan(50_000);
  expect(gzippedBytes).toBeLessThanOrEqual(BUNDLE_TARGET_BYTES);
});
