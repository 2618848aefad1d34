import { once } from 'node:events';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';
import { SparqlEndpoint } from '@vertep/oxigraph';
import { namedNode, quad } from '@vertep/rdf';
import { expect, onTestFinished, test } from 'vitest';

/** A server on loopback that records its requests. */
async function serve(respond) {
  const requests = [];
  const server = createServer(async (request, response) => {
    requests.push({
      url: request.url,
      headers: request.headers,
      form: new URLSearchParams(await text(request)),
    });
    respond(response);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  return { url: `http://127.0.0.1:${server.address().port}`, requests };
}

const iri = (name) => namedNode(`urn:x:${name}`);

test('updates go in batches to their own URL, with the authorization', async () => {
  const { url, requests } = await serve((response) => response.end());
  const endpoint = new SparqlEndpoint(`${url}/query`, {
    updateUrl: `${url}/update`,
    authorization: 'Bearer t',
    batchQuads: 2,
  });
  await endpoint.insertQuads([1, 2, 3, 4, 5].map((n) => quad(iri(n), iri('p'), iri('o'), iri('g'))));
  expect(requests.map(({ form }) => form.get('update').split('<urn:x:p>').length - 1)).toEqual([2, 2, 1]);
  for (const request of requests)
    expect(request).toMatchObject({ url: '/update', headers: { authorization: 'Bearer t' } });
});

test('a graph is cleared and refilled in one request', async () => {
  const { url, requests } = await serve((response) => response.end());
  const quads = ['g', 'g', 'h', 'h'].map((graph, n) => quad(iri(n), iri('p'), iri('o'), iri(graph)));
  await new SparqlEndpoint(url, { batchQuads: 3 }).replaceGraphs(['urn:x:g', 'urn:x:h'], quads);
  const graphsNamed = requests.map(({ form }) =>
    form
      .get('update')
      .match(/(?:CLEAR|INSERT)|<urn:x:[gh]>/g)
      .join(' '),
  );
  expect(graphsNamed).toEqual(['CLEAR <urn:x:g> INSERT <urn:x:g>', 'CLEAR <urn:x:h> INSERT <urn:x:h>']);
});

test.each([
  ['a refusal', (response) => response.writeHead(401).end('who\nare you'), /status 401: who are you/],
  ['a redirect', (response) => response.writeHead(302, { location: '/login' }).end(), /status 302/],
  ['a web page', (response) => response.end('<html>'), /did not answer in application\/sparql-results/],
  ['a dropped connection', (response) => response.destroy(), /could not be reached/],
])('%s is a storage error that keeps secrets out', async (_, respond, message) => {
  const { url } = await serve(respond);
  const error = await new SparqlEndpoint(`${url}/?key=secret`, { authorization: 'secret' })
    .query('ASK {}')
    .catch((thrown) => thrown);
  expect(error).toMatchObject({ code: 'storage', message: expect.stringMatching(message) });
  expect(error.message).not.toContain('secret');
});

test('an answer that never ends times out', async () => {
  const { url } = await serve((response) => response.write('{'));
  await expect(new SparqlEndpoint(url, { timeoutMs: 50 }).query('ASK {}')).rejects.toThrow('within 50 ms');
});

test('bad settings are refused at once', async () => {
  const { url } = await serve((response) => response.end());
  const refused = expect.objectContaining({ code: 'invalid-setting' });
  expect(() => new SparqlEndpoint('not a URL')).toThrow(refused);
  expect(() => new SparqlEndpoint(url.replace('//', '//user:secret@'))).toThrow(refused);
  expect(() => new SparqlEndpoint(url, { batchQuads: 0 })).toThrow(refused);
  expect(() => new SparqlEndpoint(url, { authorization: 'a\nb' })).toThrow(refused);
});
