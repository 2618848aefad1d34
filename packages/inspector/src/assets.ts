import { readFileSync, readdirSync } from 'node:fs';
import { extname } from 'node:path';
import { VertepError, messageOf } from '@vertep/core';

/** The page is always the built one, also when this file is run from its source. */
const FOLDER = new URL('../dist/page/', import.meta.url);

const CONTENT_TYPES = new Map([
  ['.html', 'text/html; charset=utf-8'],
  ['.js', 'text/javascript; charset=utf-8'],
  ['.css', 'text/css; charset=utf-8'],
  ['.svg', 'image/svg+xml'],
]);

/**
 * The files of the inspector's page, by name.
 *
 * @example
 * await serve(node, { port: 8080, assets: inspectorAssets() });
 */
export function inspectorAssets(): Map<string, { body: Uint8Array<ArrayBuffer>; contentType: string }> {
  try {
    return new Map(
      readdirSync(FOLDER).map((name) => [
        name,
        {
          body: new Uint8Array(readFileSync(new URL(name, FOLDER))),
          contentType: CONTENT_TYPES.get(extname(name)) ?? 'text/plain; charset=utf-8',
        },
      ]),
    );
  } catch (cause) {
    const message = `The inspector's page cannot be read (${messageOf(cause)}). Run \`npm run build\`.`;
    throw new VertepError('missing-assets', message, { cause });
  }
}
