/** What a request is answered with. Text is the JSON of a 200, which a server can write without the cost of a `Response`. */
export type Answer = Response | string;

/** Every answer has these. They keep a browser from guessing its type, and from showing it to another site. */
const COMMON_HEADERS = { 'x-content-type-options': 'nosniff', 'cross-origin-resource-policy': 'same-origin' };

/** The headers of an answer that is text, which are those that `protect` gives any JSON. */
export const JSON_HEADERS: Readonly<Record<string, string>> = {
  'content-type': 'application/json',
  'cache-control': 'no-store',
  ...COMMON_HEADERS,
};

const CONTENT_POLICY = [
  ...['script', 'style', 'img', 'connect', 'worker'].map((kind) => `${kind}-src 'self'`),
  ...['base-uri', 'form-action', 'frame-ancestors'].map((directive) => `${directive} 'none'`),
];

/** Only a page heeds these, and JSON is never one. Whether a whole domain is HTTPS-only is for its owner to say. */
const PAGE_HEADERS = {
  ...COMMON_HEADERS,
  'content-security-policy': ["default-src 'none'", ...CONTENT_POLICY].join('; '),
  'cross-origin-opener-policy': 'same-origin',
  'referrer-policy': 'no-referrer',
  'x-frame-options': 'DENY',
};

/** The same response with the protective headers, and with no body if the request was a HEAD. */
export function protect(response: Response, method: string): Response {
  if (method === 'HEAD') response.body?.cancel().catch(() => {});
  const copy = new Response(method === 'HEAD' ? null : response.body, response);
  const isJson = copy.headers.get('content-type') === JSON_HEADERS['content-type'];
  for (const [name, value] of Object.entries(isJson ? COMMON_HEADERS : PAGE_HEADERS))
    copy.headers.set(name, value);
  if (!copy.headers.has('cache-control')) copy.headers.set('cache-control', 'no-store');
  return copy;
}

/** An answer as a fetch-standard response. */
export function responseOf(answer: Answer, method: string): Response {
  if (typeof answer !== 'string') return answer;
  return new Response(method === 'HEAD' ? null : answer, { headers: JSON_HEADERS });
}
