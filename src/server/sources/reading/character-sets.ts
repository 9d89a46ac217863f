import { isUtf8 } from 'node:buffer';
import { createRequire } from 'node:module';
import { decodeBuffer, getEncoding } from 'encoding-sniffer';
import { type Reply, UnreadableReply } from '../source-kind.ts';

/** The sets that jschardet may answer, by its name for each, with the web's name, which the decoder knows. */
const WEB_NAMES: Readonly<Record<string, string>> = {
  ascii: 'utf-8',
  'utf-8': 'utf-8',
  'utf-16-le': 'utf-16le',
  'utf-16-be': 'utf-16be',
  cp874: 'windows-874',
  cp1250: 'windows-1250',
  cp1251: 'windows-1251',
  cp1252: 'windows-1252',
  cp1253: 'windows-1253',
  cp1254: 'windows-1254',
  cp1255: 'windows-1255',
  cp1256: 'windows-1256',
  cp1257: 'windows-1257',
  cp1258: 'windows-1258',
  'iso8859-2': 'iso-8859-2',
  'koi8-r': 'koi8-r',
  'koi8-u': 'koi8-u',
  cp866: 'ibm866',
  cp932: 'shift_jis',
  euc_jis_2004: 'euc-jp',
  iso2022_jp_2: 'iso-2022-jp',
  cp949: 'euc-kr',
  gb18030: 'gb18030',
  big5hkscs: 'big5',
};

/** Enough for a long list whose first accent comes late, and a bound on the time that a guess takes. */
const BYTES_GUESSED_FROM = 2 * 2 ** 20;

interface CharacterSetLabels {
  /** The user's choice. A name that is not in the WHATWG Encoding Standard counts for nothing. */
  chosen?: string | undefined;
  /** The Content-Type header that came with the bytes. */
  contentType?: string | null;
}

interface DecodedText {
  text: string;
  /** The set that was used, such as "UTF-8", "windows-1250" or "Shift_JIS". */
  encoding: string;
}

/** A byte-order mark decides; then the user, the header, the text's own declaration, and last a guess from the bytes. */
export function decodeText(bytes: Uint8Array, { chosen, contentType }: CharacterSetLabels = {}): DecodedText {
  const labels = {
    userEncoding: chosen,
    transportLayerEncodingLabel: /charset\s*=\s*["']?([\w.:-]+)/i.exec(contentType ?? '')?.[1],
    defaultEncoding: guessEncoding(bytes),
  };
  return { text: decodeBuffer(Buffer.from(bytes), labels), encoding: getEncoding(bytes, labels) };
}

function guessEncoding(bytes: Uint8Array): string | undefined {
  // Nearly every reply is UTF-8, and jschardet's tables are large. UTF-16 has NULs, and ISO-2022 has escapes.
  if (isUtf8(bytes) && !bytes.includes(0) && !bytes.includes(0x1b)) return 'utf-8';
  const { chardet }: typeof import('jschardet') = createRequire(import.meta.url)('jschardet');
  const options = {
    includeEncodings: Object.keys(WEB_NAMES),
    compatNames: false,
    maxBytes: BYTES_GUESSED_FROM,
  };
  return WEB_NAMES[chardet.detect(bytes, options).encoding ?? 'utf-8'];
}

const WEB_PAGE = /^(?:<\?xml[^>]*>\s*)?(?:<!--[^>]*>\s*){0,20}<(?:!doctype\s+html|html|head|body)\b/i;

/** The reply's text, if it can be data at all. */
export function replyText(reply: Reply): string {
  const text = decodeText(reply.body, reply).text.trim();
  if (text === '') throw new UnreadableReply('The reply is empty.');
  if (WEB_PAGE.test(text)) {
    throw new UnreadableReply('The reply is a web page, not data. It may be an error or sign-in page.');
  }
  return text;
}
