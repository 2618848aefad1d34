/** What a request is answered with. Text is the JSON of a 200, which a server can write without the cost of a `Response`. */
export type Answer = Response | string;

/** What keeps a browser from running an answer, storing it, or showing it to another site. */
export const JSON_HEADERS: Readonly<Record<string, string>> = {
  'content-type': 'application/json',
  'cache-control': 'no-store',
  'x-content-type-options': 'nosniff',
  'cross-origin-resource-policy': 'same-origin',
};

const CONTENT_POLICY = [
  ...['script', 'style', 'img', 'connect', 'worker'].map((kind) => `${kind}-src 'self'`),
  ...['base-uri', 'form-action', 'frame-ancestors'].map((directive) => `${directive} 'none'`),
];

/** For anything that may be a page. Whether a whole domain is HTTPS-only is for its owner to say. */
const PAGE_HEADERS = Object.entries({
  'content-security-policy': ["default-src 'none'", ...CONTENT_POLICY].join('; '),
  'cross-origin-opener-policy': 'same-origin',
  'cross-origin-resource-policy': 'same-origin',
  'referrer-policy': 'no-referrer',
  'x-content-type-options': 'nosniff',
  'x-frame-options': 'DENY',
});

/** The same response with the protective headers, and with no body if the request was a HEAD. */
export function protect(response: Response, method: string): Response {
  if (method === 'HEAD') response.body?.cancel().catch(() => {});
  const copy = new Response(method === 'HEAD' ? null : response.body, response);
  for (const [name, value] of PAGE_HEADERS) copy.headers.set(name, value);
  if (!copy.headers.has('cache-control')) copy.headers.set('cache-control', 'no-store');
  return copy;
}

/** An answer as a fetch-standard response. */
export function responseOf(answer: Answer, method: string): Response {
  if (typeof answer !== 'string') return answer;
  return new Response(method === 'HEAD' ? null : answer, { headers: JSON_HEADERS });
}
