import { createHash } from 'node:crypto';
import { z } from 'zod';
import type { Db } from '#server/platform/db.ts';
import type { Server } from '#server/platform/http/route.ts';
import { Refusal } from '#server/platform/refusal.ts';
import { SECOND } from '#server/platform/time.ts';
import type { GivenValue } from '#shared/api/reports.ts';
import type { Fields } from '#shared/fields.ts';
import { TLP_COLOURS } from '#shared/tlp.ts';
import {
  batchesOf,
  hasExpired,
  type Selection,
  type SharedRow,
  type SharedRows,
  stixText,
} from './ledger.ts';
import { commaSeparated, POLLED, sendUnlessKnown, type View, viewFor } from './polling.ts';

const NETWORK = 'Network activity';
const PAYLOAD = 'Payload delivery';

const ATTRIBUTE_KINDS: Record<GivenValue['type'], { type: string; category: string }> = {
  ipv4: { type: 'ip-dst', category: NETWORK },
  ipv6: { type: 'ip-dst', category: NETWORK },
  domain: { type: 'domain', category: NETWORK },
  url: { type: 'url', category: NETWORK },
  email: { type: 'email-src', category: PAYLOAD },
  md5: { type: 'md5', category: PAYLOAD },
  sha1: { type: 'sha1', category: PAYLOAD },
  sha256: { type: 'sha256', category: PAYLOAD },
  cve: { type: 'vulnerability', category: 'External analysis' },
  actor: { type: 'threat-actor', category: 'Attribution' },
  technique: { type: 'text', category: 'External analysis' },
};

export function addMispRoutes(server: Server, db: Db): void {
  const tags = ['sharing'];

  for (const [file, type, write, summary] of [
    ['manifest.json', 'application/json', manifest, 'an event for each article that has been shared'],
    ['hashes.csv', 'text/csv', hashes, "the MD5 of each value, and its event's UUID"],
  ] as const) {
    server.get(`/misp/${file}`, {
      config: POLLED,
      schema: { summary: `MISP feed: ${summary}`, tags },
      handler(request, reply) {
        const view = viewFor(db, request);
        return sendUnlessKnown(reply, view, type, write(view));
      },
    });
  }

  server.get('/misp/:uuid.json', {
    config: POLLED,
    schema: { summary: 'MISP feed: one event', tags, params: z.object({ uuid: z.string() }) },
    async handler(request, reply) {
      const view = viewFor(db, request);
      const id = `report--${request.params.uuid.toLowerCase()}`;
      const own = { ...view, rows: view.rows.where('reportId', '=', id) };
      const report = await headsIn(own).select('id').where('id', '=', id).executeTakeFirst();
      if (!report) throw new Refusal('not-found', 'The feed has no event with this UUID.');
      return sendUnlessKnown(reply, own, 'application/json', event(report, own, await publishersOf(view)));
    },
  });

  server.all('/misp/*', { config: POLLED, schema: { hide: true } }, ({ method }) => {
    if (method !== 'GET' && method !== 'HEAD') throw new Refusal('forbidden', 'This feed is read-only.');
    throw new Refusal(
      'not-found',
      'There is nothing at this address. The feed starts at /misp/manifest.json.',
    );
  });
}

/** What an event is made from, apart from its attributes. */
type Head = Pick<SharedRow, 'id' | 'tlp' | 'stamp' | 'revoked'> &
  Record<'name' | 'published' | 'created_by_ref', string>;
type Names = Map<string, string>;

function headsIn({ db, rows }: View): Selection<Omit<Head, 'id'>> {
  return rows
    .select(['tlp', 'stamp', 'revoked'])
    .select([stixText(db, 'name'), stixText(db, 'published'), stixText(db, 'created_by_ref')])
    .where('type', '=', 'report');
}

async function* manifest(view: View): AsyncGenerator<string> {
  async function* entries(): AsyncGenerator<[string, Fields][]> {
    for await (const batch of batchesOf(headsIn(view))) {
      // After the reports, whose identities are then sure to be there.
      const publishers = await publishersOf(view);
      const expiries = await lastExpiries(view, batch);
      yield batch.map((head) => [uuidOf(head.id), summaryOf(head, publishers, expiries)]);
    }
  }
  yield* commaSeparated('{', entries(), ([uuid, summary]) => `"${uuid}":${JSON.stringify(summary)}`, '}');
}

async function* event(head: Head, view: View, publishers: Names): AsyncGenerator<string> {
  const summary = summaryOf(head, publishers, await lastExpiries(view, [head]));
  const fields = {
    uuid: uuidOf(head.id),
    ...summary,
    published: !head.revoked,
    publish_timestamp: head.revoked ? '0' : summary.timestamp,
  };
  const members = membersIn(view.rows).select([
    'type',
    'validUntil',
    'revoked',
    'stamp',
    stixText(view.db, 'name'),
  ]);
  const opening = `{"Event":${JSON.stringify(fields).slice(0, -1)},"Attribute":[`;
  yield* commaSeparated(opening, batchesOf(members), (row) => JSON.stringify(attributeOf(row, view)), ']}}');
}

async function* hashes({ rows }: View): AsyncGenerator<string> {
  const md5 = (value: string): string => createHash('md5').update(value).digest('hex');
  for await (const batch of batchesOf(membersIn(rows).where('revoked', '=', 0)))
    yield batch.map(({ value, reportId }) => `${md5(value)},${uuidOf(reportId)}\n`).join('');
}

type Member = { valueType: GivenValue['type']; value: string; reportId: string };

function membersIn(rows: SharedRows): Selection<Member> {
  return rows.select(['valueType', 'value', 'reportId']).where('valueType', 'is not', null).$castTo<Member>();
}

/** What the manifest says of an event. Numbers are text, as MISP writes them. */
function summaryOf(head: Head, publishers: Names, expiries: Names): Fields {
  return {
    info: head.name,
    Orgc: { name: publishers.get(head.created_by_ref), uuid: uuidOf(head.created_by_ref) },
    date: head.published.slice(0, 10),
    timestamp: timestampOf(head.stamp, expiries.get(head.id) ?? null),
    // Complete, and of no stated threat level.
    analysis: '2',
    threat_level_id: '4',
    Tag: [{ name: `tlp:${head.tlp.toLowerCase()}`, colour: TLP_COLOURS[head.tlp], exportable: true }],
  };
}

function attributeOf(
  row: Member & Pick<SharedRow, 'id' | 'type' | 'validUntil' | 'revoked' | 'stamp'> & { name: string },
  { now }: View,
): Fields {
  const isExpired = hasExpired(row, now);
  return {
    uuid: uuidOf(row.id),
    ...ATTRIBUTE_KINDS[row.valueType],
    value: row.value,
    to_ids: row.type === 'indicator' && !row.revoked && !isExpired,
    deleted: Boolean(row.revoked),
    timestamp: timestampOf(row.stamp, isExpired && !row.revoked ? row.validUntil : null),
    ...(row.valueType === 'technique' && { Tag: [{ name: galaxyTag(row), exportable: true }] }),
  };
}

/** It goes on an attribute, which can be deleted: a subscriber never removes a tag that the feed's event has lost. */
function galaxyTag({ name, value }: { name: string; value: string }): string {
  return `misp-galaxy:mitre-attack-pattern="${name === value ? value : `${name} - ${value}`}"`;
}

/**
 * MISP ignores an event or attribute unless its timestamp, in whole seconds, has risen. An expiry writes nothing, so it
 * takes a second between this version's stamp and the next one's, which is at least two later and never in the past.
 */
function timestampOf(stamp: number, expiredAt: string | null): string {
  return String(expiredAt ? Math.max(stamp + 1, Math.floor(Date.parse(expiredAt) / SECOND) - 1) : stamp);
}

/** When each report last had an indicator expire. */
async function lastExpiries({ rows, now }: View, reports: Head[]): Promise<Names> {
  if (reports.length === 0) return new Map();
  const ids = reports.map(({ id }) => id);
  const found = await rows
    .select(['reportId', (select) => select.fn.max('validUntil').as('last')])
    .where('reportId', 'in', ids)
    .where('revoked', '=', 0)
    .where('validUntil', '<=', now)
    .groupBy('reportId')
    .$castTo<{ reportId: string; last: string }>()
    .execute();
  return new Map(found.map(({ reportId, last }) => [reportId, last]));
}

async function publishersOf({ db, rows }: View): Promise<Names> {
  const identities = await rows
    .select(['id', stixText(db, 'name')])
    .where('type', '=', 'identity')
    .execute();
  return new Map(identities.map(({ id, name }) => [id, name]));
}

function uuidOf(stixId: string): string {
  return stixId.slice(-36);
}
