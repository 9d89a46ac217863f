import { buffer } from 'node:stream/consumers';
import { crc32 } from 'node:zlib';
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
/** A day's worth, in case an admin gives the address of the list of all files since 2015. */
const MAX_FILES = 192;
const SLOT_MS = 15 * 60_000;
/** A file may appear an hour after it was listed, by when the list names newer ones. */
const EARLIER_SLOTS = 8;

export const gdelt: SourceKind = {
  label: 'GDELT news events (unverified)',
  collection: 'scraped_events',
  credit: { text: 'The GDELT Project', url: 'https://www.gdeltproject.org/' },
  intervalMinutes: 10,
  itemSource: PUBLISHER,
  quietDays: 2,
  unpack,
  parse,
};

/** GDELT zips each file on its own. A mirror may serve them plain. */
async function unpack(body: Uint8Array): Promise<Uint8Array> {
  const zipped = Buffer.from(body.buffer, body.byteOffset, body.byteLength);
  if (zipped.toString('latin1', 0, 4) !== 'PK\x03\x04') return body;
  const { fromBufferPromise } = await import('yauzl');
  try {
    const zip = await fromBufferPromise(zipped);
    const { value: entry } = await zip.eachEntry().next();
    // yauzl stops a file that outgrows the size which it declares.
    if (entry.uncompressedSize > MAX_UNZIPPED_MB * 2 ** 20) {
      throw new UnreadableReply(`The reply is larger than ${MAX_UNZIPPED_MB} MB when unzipped.`);
    }
    const file = await buffer(await zip.openReadStreamPromise(entry));
    if (crc32(file) === entry.crc32) return file;
  } catch (error) {
    if (error instanceof UnreadableReply) throw error;
  }
  throw new UnreadableReply("The reply's zip file is cut off or broken.");
}

function parse(reply: Reply): Parsed {
  const lines = replyText(reply).split(/\r?\n/);
  const parts = partsOf(lines, reply.url);
  if (parts.length > 0) return { items: [], warnings: [], parts };

  const rows = lines.filter(Boolean).map((line) => line.split('\t'));
  const isGraph = rows.some(([id = '']) => /^\d{14}-T?\d+$/.test(id));
  const columns = isGraph ? GRAPH_COLUMNS : EVENT_COLUMNS;
  // A graph's row may end in empty columns, which the last row loses with the text's trailing white space.
  const isWhole = (row: string[]): boolean =>
    row.length === columns ||
    (isGraph && row === rows.at(-1) && row.length < columns && reply.body.at(-1) === 0x0a);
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
