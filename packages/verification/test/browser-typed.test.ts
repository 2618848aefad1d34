import { once } from 'node:events';
import { createServer } from 'node:http';
import { fileURLToPath } from 'node:url';
import { expect, onTestFinished, test } from 'vitest';
import { bundleForBrowser } from '../src/browser/bundle.js';
import { hasChromium, launchChromium } from '../src/programs/chromium.js';

const PAGE = fileURLToPath(new URL('browser/typed-page.ts', import.meta.url));

test.skipIf(!hasChromium())(
  'a typed chart runs, and outlasts a reload, in a page that forbids eval',
  async () => {
    const chunks = await bundleForBrowser(PAGE);
    const server = createServer((request, response) => {
      const script = chunks.find(({ fileName }) => `/${fileName}` === request.url);
      response.setHeader('content-security-policy', "default-src 'self'");
      response.setHeader('content-type', script ? 'text/javascript; charset=utf-8' : 'text/html');
      response.end(script?.code ?? '<script type="module" src="/main.js"></script>');
    });
    await once(server.listen(0, '127.0.0.1'), 'listening');
    onTestFinished(() => void server.close());
    await using browser = await launchChromium();
    const page = await browser.newPage();
    const visit = async () => {
      await page.goto(`http://127.0.0.1:${server.address().port}`);
      return page.evaluate(() => globalThis.shopped);
    };

    const first = await visit();
    expect(first).toMatchObject({
      state: {
        configuration: ['paid'],
        data: { prices: [3, 4], receipt: expect.stringMatching(/^3\+4 \w/) },
      },
      divergences: [],
      violations: [],
    });
    expect(await visit()).toEqual(first);
  },
);
