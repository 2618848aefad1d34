import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { expect, test } from 'vitest';
import { readScxml, writeScxml } from '@vertep/scxml';

const folder = fileURLToPath(new URL('../../../../shared/scxml/', import.meta.url));

test.skipIf(!existsSync(folder))(
  'the W3C tests and charts saved by editors load and survive a round trip',
  () => {
    const files = readdirSync(folder, { recursive: true, encoding: 'utf8' }).filter((file) =>
      file.endsWith('.scxml'),
    );
    expect(files.length).toBeGreaterThan(190);
    for (const file of files) {
      const { chart } = readScxml(readFileSync(folder + file, 'utf8'), { file });
      expect(readScxml(writeScxml(chart)).chart, file).toStrictEqual(chart);
    }
  },
);
