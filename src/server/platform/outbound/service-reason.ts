import querystring from 'node:querystring';
import { cut, oneLine } from '#shared/text.ts';

const LONGEST_REASON = 200;
const HIDDEN = '[hidden]';

/** Where services put their reason in JSON, the most telling first. */
const REASON_FIELDS = ['error_description', 'message', 'detail', 'error', 'errors', 'title', 'description'];
const DEEPEST_REASON = 4;
/** A web page's title, or the message of a storage service's XML. */
const REASON_ELEMENT = /<(?:title|message)>([^<]*)</i;

/** What an error reply's body says, or ''. */
export function reasonIn(body: string): string {
  const text = body.trim();
  if (text.startsWith('<')) return REASON_ELEMENT.exec(text)?.[1] ?? '';
  if (!/^[{["]/.test(text)) return text;
  try {
    return reasonInJson(JSON.parse(text), DEEPEST_REASON);
  } catch {
    return text;
  }
}

function reasonInJson(value: unknown, depth: number): string {
  if (typeof value === 'string') return value;
  if (typeof value !== 'object' || value === null || depth === 0) return '';
  const inner = Array.isArray(value) ? [value[0]] : REASON_FIELDS.map((name) => Reflect.get(value, name));
  return inner.map((part) => reasonInJson(part, depth - 1)).find(Boolean) ?? '';
}

/** A service's words, fit to be stored and shown: one short line, without the secrets that it may repeat. */
export function quotable(words: string, secrets: string[]): string {
  const spellings = secrets.flatMap((secret) => [secret, querystring.unescape(secret), inBase64(secret)]);
  // The longest first, or hiding a part would leave the rest of the whole in view.
  const longestFirst = spellings.filter(Boolean).sort((a, b) => b.length - a.length);
  const plain = oneLine(words.toWellFormed().replace(/[\p{Cf}\ufffd]/gu, ''));
  const hidden = longestFirst.reduce((text, secret) => text.replaceAll(secret, HIDDEN), plain);
  return cut(hidden, LONGEST_REASON);
}

/** Logins travel in Base64. */
function inBase64(secret: string): string {
  return Buffer.from(querystring.unescape(secret)).toString('base64');
}

/** Any part of an address may be its key. Short words and numbers, such as "api" and "v1", are taken not to be. */
export function secretsOf({ username, password, pathname, search }: URL, authorization = ''): string[] {
  const values = search.split('&').map((pair) => pair.slice(pair.indexOf('=') + 1));
  const parts = [username, pathname, ...pathname.split('/'), ...values];
  const login = password && `${username}:${password}`;
  const token = authorization.replace(/^\w+ /, '');
  return [password, login, token, ...parts.filter((part) => !/^([a-z]{0,7}|.{0,3})$/.test(part))];
}
