import { crc32, inflateRawSync } from 'node:zlib';
import { EVENT_COLUMNS, fromEventRow } from './gdelt/event-rows.ts';
import { fromGraphRow, GRAPH_COLUMNS } from './gdelt/graph-rows.ts';
import { PUBLISHER, storyItems } from './gdelt/stories.ts';
import { replyText } from './reading/character-sets.ts';
import { fromEpoch, parseDate } from './reading/dates.ts';
import { absoluteAddress } from './reading/links.ts';
import {
  type FollowUp,
  type Parsed,
  type Reply,
  type SourceKind,
  UnreadableReply,
  wrongFormat,
} from './source-kind.ts';

const EXPECTED = "GDELT's list of updates, events or knowledge graph";
const MAX_UNZIPPED_MB = 100;
const LISTED_FILE = /^\d+ \w+ (\S*?)(\d{14})(\.(?:translation\.)?(?:export|gkg)\.csv(?:\.zip)?)\s*$/i;
/** A day's worth, should the address be that of the list of all files since 2015. */
const MAX_FILES = 192;
const SLOT_MS = 15 * 60_000;
/** A file may come an hour after the list named it, when the list has moved on. */
const EARLIER_SLOTS = 8;

export const gdelt: SourceKind = {
  label: 'GDELT news events (unverified)',
  collection: 'scraped_events',
  credit: { text: 'The GDELT Project', url: 'https://www.gdeltproject.org/' },
  intervalMinutes: 10,
  itemSource: PUBLISHER,
  quietDays: 2,
  parse,
};

function parse(reply: Reply): Parsed {
  const body = isZip(reply.body) ? unzipFirst(reply.body, MAX_UNZIPPED_MB) : reply.body;
  const lines = replyText({ ...reply, body }).split(/\r?\n/);
  const parts = partsOf(lines, reply.url);
  if (parts.length > 0) return { items: [], warnings: [], parts };

  const rows = lines.filter(Boolean).map((line) => line.split('\t'));
  const isGraph = rows.some(([id = '']) => /^\d{14}-T?\d+$/.test(id));
  const columns = isGraph ? GRAPH_COLUMNS : EVENT_COLUMNS;
  // A graph's row may end in empty columns, which the last row loses with the text's trailing white space.
  const isWhole = (row: string[]): boolean =>
    row.length === columns ||
    (isGraph && row === rows.at(-1) && row.length < columns && body.at(-1) === 0x0a);
  const whole = rows.filter(isWhole);
  if (whole.length === 0) throw wrongFormat(EXPECTED);
  if (whole.at(-1) !== rows.at(-1)) throw new UnreadableReply("The reply's last row is cut off or broken.");

  const broken = rows.length - whole.length;
  return {
    items: storyItems(whole.flatMap((row) => (isGraph ? fromGraphRow(row) : fromEventRow(row)) ?? [])),
    warnings: broken > 0 ? [`${broken} of ${rows.length} rows could not be read.`] : [],
  };
}

/** The listed files and those of the slots before them, oldest first. */
function partsOf(lines: string[], listAddress: string): FollowUp[] {
  const parts = new Map<string, FollowUp>();
  for (const line of lines.filter((text) => LISTED_FILE.test(text)).slice(-MAX_FILES)) {
    const [, folder = '', slot = '', ending = ''] = LISTED_FILE.exec(line) ?? [];
    // A mirror's list still names GDELT's own host, but the files lie beside the list.
    const base = folder.includes('//data.gdeltproject.org/') ? '' : folder;
    for (const id of [slot, ...slotsBefore(slot)].map((time) => time + ending)) {
      const url = absoluteAddress(base + id, listAddress);
      if (url) parts.set(id, { id, url, mayBeLate: true });
    }
  }
  return [...parts.values()].sort((a, b) => a.id.localeCompare(b.id)).slice(-MAX_FILES);
}

/** A slot is written as 20250114101500. */
function slotsBefore(slot: string): string[] {
  const time = Date.parse(parseDate(slot) ?? '');
  const moments = Array.from({ length: EARLIER_SLOTS }, (_, index) =>
    fromEpoch(time - (index + 1) * SLOT_MS),
  );
  return moments.flatMap((moment) => moment?.replace(/\D/g, '').slice(0, slot.length) ?? []);
}

const STORED = 0;
const END_OF_DIRECTORY = Buffer.from('PK\x05\x06', 'latin1');

function isZip(body: Uint8Array): boolean {
  return Buffer.from(body.subarray(0, 4)).toString('latin1') === 'PK\x03\x04';
}

/** The archive's first file. The offsets are those of PKWARE's APPNOTE §4.3. */
function unzipFirst(body: Uint8Array, maxMegabytes: number): Buffer {
  const zip = Buffer.from(body.buffer, body.byteOffset, body.byteLength);
  const maxOutputLength = maxMegabytes * 1024 * 1024;
  try {
    const end = zip.lastIndexOf(END_OF_DIRECTORY);
    const entry = zip.subarray(zip.readUInt32LE(end + 16));
    const start = 30 + zip.readUInt16LE(26) + zip.readUInt16LE(28);
    const packed = zip.subarray(start, start + entry.readUInt32LE(20));
    const file = entry.readUInt16LE(10) === STORED ? packed : inflateRawSync(packed, { maxOutputLength });
    if (end >= 0 && crc32(file) === entry.readUInt32LE(16)) return file;
  } catch (error) {
    if (error instanceof Error && 'code' in error && error.code === 'ERR_BUFFER_TOO_LARGE') {
      throw new UnreadableReply(`The reply is larger than ${maxMegabytes} MB when unzipped.`);
    }
  }
  throw new UnreadableReply("The reply's zip file is cut off or broken.");
}
