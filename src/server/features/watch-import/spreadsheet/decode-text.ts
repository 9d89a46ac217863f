import { isUtf8 } from 'node:buffer';
import iconv from 'iconv-lite';
import { Refusal } from '#server/platform/refusal.ts';
import { decodeText as decodeUnnamed } from '#server/sources/reading/character-sets.ts';

/** What other character sets look like when read as windows-1252, and Western languages don't. */
const GARBLED = new RegExp(
  [
    // A byte that means nothing.
    '\ufffd',
    // Cyrillic, Greek, Arabic or an East Asian script: Ìîñêâà.
    '[¡-\u02ff‚„†‡‰‹›“”‘™]{4}',
    // A sign for a Central European, Mac or DOS letter: Wroc³aw, £ódŸ, Zl¡n, K”ln.
    '[a-z][¡-¥§¨¬¯±³¶¸¹¼-¿÷ƒˆ˜‚„“”†‡‰][a-z]',
    '[£¥¦¯][a-zß-ÿ]{2}[a-zŸ]',
  ].join('|'),
  'i',
);
/** A Mac's small letters are capitals here: ZŸrich. */
const CAPITAL_WITHIN = /[A-Za-z][ŠŒŽŸ][a-z]/;

/** A text file names no character set. Unless the user does, it is taken for Unicode or windows-1252. */
export function decodeText(file: Buffer, encoding: string | undefined): string {
  if (encoding === undefined) return decodeUnnamed(file).text;
  if (iconv.encodingExists(encoding)) return iconv.decode(file, encoding);
  throw new Refusal('invalid', `encoding: "${encoding}" is not a known character set, such as windows-1250`);
}

/** Garbled names would be stored without complaint, and then never match. */
export function refuseGarbled(file: Buffer, text: string): void {
  const isUnicode = isUtf8(file) || file.subarray(0, 100).includes(0);
  const sign = isUnicode ? null : (GARBLED.exec(text) ?? CAPITAL_WITHIN.exec(text));
  if (!sign) return;
  const before = /[^\r\n\t,;|]*$/.exec(text.slice(Math.max(0, sign.index - 30), sign.index))?.[0];
  const after = /^[^\r\n\t,;|]*/.exec(text.slice(sign.index, sign.index + 30))?.[0];
  throw new Refusal(
    'unreadable',
    `The file is neither UTF-8 nor Western European: a cell reads "${before}${after}". Name its character set, or save the sheet as XLSX or as CSV UTF-8.`,
    { needsEncoding: true },
  );
}
