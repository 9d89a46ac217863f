import type { IndicatorType } from '../api/mentions.ts';
import { plainSigns } from '../text.ts';

/** Matches a sign in any brackets, also when Markdown's backslashes escape them. */
function bracketed(sign: string, padding = ''): RegExp {
  return new RegExp(String.raw`${padding}\\?[[({] ?(?:${sign}) ?\\?[\])}]${padding}`, 'gi');
}

const DOT = bracketed(String.raw`\.|dot`, ' ?');
const AT = bracketed('@|at', ' ?');
const SEPARATOR = bracketed('://|:|/');

/** Undoes the common defanged spellings in a text. `dot` is what a defanged dot becomes. */
export function refang(text: string, dot = '.'): string {
  return plainSigns(text)
    .replace(DOT, dot)
    .replace(/(?<=[a-z\d])\\\.(?=[a-z\d])/gi, '.')
    .replace(AT, '@')
    .replace(SEPARATOR, (found) => found.replace(/[^:/]/g, ''))
    .replace(/h(?:xx|\*\*|__|\[tt\]|\[xx\])p(?=s?:\/\/)/gi, 'http')
    .replace(/fxp(?=s?:\/\/)/gi, 'ftp');
}

/** A spelling that no mail or chat program turns into a link. */
export function defang(type: IndicatorType, value: string): string {
  if (type === 'ipv6') return value.replaceAll(':', '[:]');
  const dotless = value.replaceAll('.', '[.]');
  if (type === 'url') return dotless.replace(/^http/, 'hxxp').replace(/^ftp/, 'fxp');
  return dotless.replace('@', '[@]');
}
