import { gunzipSync } from 'node:zlib';
import { replyText } from './reading/character-sets.ts';
import { asFields, asNumber, isJson, readJson } from './reading/json.ts';
import { asCveId, DAY_IN_MINUTES, type ReferenceRow } from './reference-set.ts';
import { type ReferenceSourceKind, UnreadableReply, wrongFormat } from './source-kind.ts';

type Row = ReferenceRow<'epss'>;

const EXPECTED = "a list of FIRST's EPSS scores";
/** The whole file is about 10 MiB. */
const MAX_UNPACKED_MIB = 48;
/** The delimiter is a comma, unless a spreadsheet has saved the file. */
const HEADER = /^"?cve"?([,;\t])"?epss"?\1"?percentile\b.*$/im;

export const epss: ReferenceSourceKind = {
  label: 'FIRST EPSS scores',
  collection: 'reference',
  credit: { text: 'EPSS by FIRST', url: 'https://www.first.org/epss' },
  intervalMinutes: DAY_IN_MINUTES,
  parse(reply) {
    const text = replyText({ ...reply, body: unpacked(reply.body) });
    return { name: 'epss', rows: isJson(text) ? apiRows(text) : fileRows(text) };
  },
};

function unpacked(body: Uint8Array): Uint8Array {
  const isGzip = body[0] === 0x1f && body[1] === 0x8b;
  if (!isGzip) return body;
  try {
    return gunzipSync(body, { maxOutputLength: MAX_UNPACKED_MIB * 2 ** 20 });
  } catch (error) {
    throw new UnreadableReply(
      error instanceof RangeError
        ? `The file unpacks to more than the limit of ${MAX_UNPACKED_MIB} MiB.`
        : 'The gzip file is cut off or broken.',
    );
  }
}

function apiRows(text: string): Row[] {
  const { data } = asFields(readJson(text));
  if (!Array.isArray(data)) throw wrongFormat(EXPECTED);
  return data.map(asFields).map((row) => rowOf(row.cve, row.epss, row.percentile));
}

/** No cell holds a delimiter or a line break, so the file is read a line at a time and never held as rows. */
function* fileRows(text: string): Generator<Row> {
  const header = HEADER.exec(text);
  if (!header?.[1]) throw wrongFormat(EXPECTED);

  let row: Row | undefined;
  for (const [line] of text.slice(header.index + header[0].length).matchAll(/[^\r\n]+/g)) {
    const cells = line.replaceAll('"', '').split(header[1]);
    if (cells.every((cell) => cell.trim() === '')) continue;
    const [cve, score, percentile] = cells;
    row = rowOf(cve, score?.replace(',', '.'), percentile?.replace(',', '.'));
    yield row;
  }
  if (row && 'problem' in row) throw new UnreadableReply("The file's last row is cut off or broken.");
}

function rowOf(id: unknown, scoreCell: unknown, percentileCell: unknown): Row {
  const cve = asCveId(id);
  if (!cve) return { problem: 'The row has no CVE id.' };
  const score = asProbability(scoreCell);
  const percentile = asProbability(percentileCell);
  if (score === null || percentile === null) {
    return { problem: `${cve} needs a score and a percentile, each from 0 to 1.` };
  }
  return { key: cve, entry: [score, percentile] };
}

function asProbability(value: unknown): number | null {
  const number = asNumber(value);
  return number !== null && number >= 0 && number <= 1 ? number : null;
}
