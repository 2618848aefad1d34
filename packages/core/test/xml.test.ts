import { ValueError, parseXml } from '@vertep/core';
import { DOMParser, XMLSerializer } from '@xmldom/xmldom';
import fc from 'fast-check';
import { expect, it } from 'vitest';

const PROLOGS = [
  '',
  '<?xml version="1.0"?>\n',
  '<!DOCTYPE a PUBLIC "p" "s" [<!ELEMENT a ANY>]>',
  '<!--c--> ',
];
const CONTENT = [
  '<b/>',
  '<b c="&lt;\t1" xml:lang="en">t</b>',
  '<p:b xmlns:p="urn:p" p:c="1"/>',
  '<b xmlns="urn:b"><c/></b>',
  'text',
  ' \r\n',
  '&amp;&apos;&gt;&quot;&#x1F600;',
  '\u2028\ufffd',
  '<![CDATA[<&]]>',
  '<![CDATA[]]>',
  '<!-- c -->',
  '<?pi data?>',
  '<?pi?>',
];
const DAMAGE = [
  '',
  '',
  '',
  '<',
  '>',
  '&',
  '&nbsp;',
  '"',
  '</a>',
  '<b>',
  '<q:b/>',
  ' c=1',
  '<![CDATA[x]]>',
  'x',
];

const texts = fc
  .tuple(
    fc.constantFrom(...PROLOGS),
    fc.array(fc.constantFrom(...CONTENT), { maxLength: 5 }),
    fc.constantFrom(...DAMAGE),
    fc.nat(),
  )
  .map(([prolog, content, damage, place]) => {
    const text = `${prolog}<a>${content.join('')}</a>\n`;
    const at = place % (text.length + 1);
    return text.slice(0, at) + damage + text.slice(at);
  });

const shapeOf = (node) => [
  [node.nodeType, node.nodeName, node.namespaceURI, node.nodeValue, node.doctype?.name],
  Array.from(node.attributes ?? [], shapeOf),
  Array.from(node.childNodes ?? [], shapeOf),
];
const describeDocument = (document) => [new XMLSerializer().serializeToString(document), shapeOf(document)];

function parseWithXmldom(text) {
  const onError = (_level, message) => {
    if (!message.startsWith('Unicode replacement character')) throw new SyntaxError(message);
  };
  const normalizeLineEndings = (source) => source.replace(/\r\n?/g, '\n');
  try {
    return new DOMParser({ onError, normalizeLineEndings }).parseFromString(text, 'text/xml');
  } catch (error) {
    return error;
  }
}

it("reads and refuses the same XML as xmldom's own parser", () => {
  const seen = { read: 0, refused: 0 };
  fc.assert(
    fc.property(
      fc.oneof({ arbitrary: texts, weight: 20 }, fc.constantFrom(...PROLOGS, ...DAMAGE)),
      (text) => {
        const expected = parseWithXmldom(text);
        seen[expected instanceof Error ? 'refused' : 'read']++;
        if (expected instanceof Error) expect(() => parseXml(text)).toThrow(ValueError);
        else expect(describeDocument(parseXml(text))).toEqual(describeDocument(expected));
      },
    ),
    { seed: 9, numRuns: 3000 },
  );
  expect(Math.min(seen.read, seen.refused)).toBeGreaterThan(500);
});
