const ENTITY_TABLE = /[\\/]@xmldom[\\/]xmldom[\\/]lib[\\/]entities\.js$/;

const XML_ENTITIES_ONLY = `
exports.XML_ENTITIES = Object.freeze({ amp: '&', apos: "'", gt: '>', lt: '<', quot: '"' });
Object.defineProperty(exports, 'HTML_ENTITIES', {
  get() { throw new Error('omitHtmlEntities() left the HTML entities out of this bundle. Remove that plugin.'); },
});`;

/**
 * A plugin for Vite or Rolldown. It leaves out xmldom's table of HTML entities, which a node never reads and
 * a bundler cannot shake out. Do not use it if your own code parses HTML with `@xmldom/xmldom`.
 */
export function omitHtmlEntities(): { name: string; load(id: string): string | null } {
  return {
    name: 'vertep-omit-html-entities',
    load: (id) => (ENTITY_TABLE.test(id) ? XML_ENTITIES_ONLY : null),
  };
}
