import { isUtf8 } from 'node:buffer';
import iconv from 'iconv-lite';
import type { Reply } from '../source-kind.ts';

const WESTERN = 'windows-1252';
const REPLACEMENT = '\ufffd';
const MULTI_BYTE = /^(shift_jis|euc-|gb|big5|iso-2022)/;

/** How a text begins, in hexadecimal: a byte-order mark, or an ASCII character in UTF-16. */
const SIGNATURES: readonly [RegExp, string][] = [
  [/^efbbbf/, 'utf-8'],
  [/^fffe0000/, 'utf-32le'],
  [/^0000feff/, 'utf-32be'],
  [/^(fffe|..00..00)/, 'utf-16le'],
  [/^(feff|00..00..)/, 'utf-16be'],
];

/** The reply as text. Labels are often wrong, so each is believed only as far as the bytes bear it out. */
export function decodeReply({ body, contentType }: Reply): string {
  const bytes = Buffer.from(body.buffer, body.byteOffset, body.byteLength);
  const start = bytes.toString('hex', 0, 4);
  const signed = SIGNATURES.find(([signature]) => signature.test(start))?.[1];
  if (signed) return decode(bytes, signed);

  const labels = labelsOf(bytes, contentType);
  const asUtf8 = decode(bytes, 'utf-8');
  const multiByte = !labels.includes('utf-8') && labels.some((label) => MULTI_BYTE.test(label));
  // Other sets are almost never valid UTF-8 by chance, though a few of GBK's byte pairs pass as two-byte characters.
  if (isUtf8(bytes) && (!multiByte || /[\u0800-\uffff]/.test(asUtf8))) return asUtf8;

  if (!multiByte && labels.includes('utf-8') && isMostlyIntact(asUtf8)) return asUtf8;
  const readings = labels.filter((label) => !label.startsWith('utf')).map((label) => decode(bytes, label));
  const clean = readings.find((text) => !text.includes(REPLACEMENT));
  return clean ?? [asUtf8, ...readings].find(isMostlyIntact) ?? decode(bytes, WESTERN);
}

/** The header comes first (RFC 7303), unless it only repeats the Latin-1 default of many web servers. */
function labelsOf(bytes: Buffer, contentType: string | null): string[] {
  const header = standardName(/charset\s*=\s*["']?([\w.:-]+)/i.exec(contentType ?? '')?.[1]);
  const declaration = /<\?xml[^>]*encoding\s*=\s*["']([\w.:-]+)/i.exec(bytes.toString('latin1', 0, 1024));
  const declared = standardName(declaration?.[1]);
  return (header === WESTERN ? [declared, header] : [header, declared]).filter((label) => label !== null);
}

/** The WHATWG name, by which Latin-1 and ASCII mean windows-1252, and GB2312 means GBK. */
function standardName(label: string | undefined): string | null {
  if (label === undefined) return null;
  try {
    return new TextDecoder(label).encoding;
  } catch {
    return iconv.encodingExists(label) ? label : null;
  }
}

function decode(bytes: Buffer, name: string): string {
  return iconv.encodingExists(name) ? iconv.decode(bytes, name) : new TextDecoder(name).decode(bytes);
}

/** True for text with a few damaged characters, as when a publisher cuts a summary in the middle of one. */
function isMostlyIntact(text: string): boolean {
  const beyondAscii = text.replace(/\p{ASCII}+/gu, '');
  return beyondAscii.replaceAll(REPLACEMENT, '').length * 2 > beyondAscii.length;
}
