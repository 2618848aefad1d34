import { expect, test } from 'vitest';
import { ROOT, readManifest, thirdPartyDependencies } from '../../../scripts/workspace.js';

test('the root lists the packages’ dependencies for an install from git (`npm run sync` mends it)', () => {
  expect(readManifest(ROOT).dependencies).toEqual(thirdPartyDependencies());
});
