import { countRows, pluck, type Rows } from '#server/platform/db.ts';
import { Refusal } from '#server/platform/refusal.ts';
import type { Alert } from '#shared/api/alerts.ts';
import type { Exposure } from '#shared/api/entities.ts';
import { VICTIMS } from '#shared/feeds/kinds.ts';
import { textAt } from '#shared/fields.ts';
import { counted } from '#shared/text.ts';
import { extraOf, otherNamesOf, ownerOf, watchName } from '#shared/watches/fields.ts';
import { tierOf } from '#shared/watches/tiers.ts';
import { writtenDay } from '#shared/written-dates.ts';
import { readableItems, storedItemsOf } from '../../feeds/index.ts';
import { entriesAt } from '../../knowledge/index.ts';
import { readableWatches, type StoredWatch, watchOf } from '../../watchlist/index.ts';
import {
  byConfidence,
  distinct,
  itemOf,
  MOST_SOURCES,
  openAlerts,
  readAlerts,
  standingAlerts,
} from './alerts.ts';
import { type Asking, detailsOf, type EntityKind, listed, type Subject } from './definition.ts';
import { advisoriesOn } from './texts.ts';
import { entriesNaming } from './watch-mentions.ts';

interface Watched extends Subject {
  stored: StoredWatch;
  alerts: Rows<'alerts'>;
  /** The `seq` of the entries that surely name it. */
  sure: number[];
}

function watchKind(
  type: 'supplier' | 'product',
  concerns: (asking: Asking, subject: Watched) => Promise<Exposure[]>,
): EntityKind<Watched> {
  return {
    async find(asking, id) {
      const { db, reader } = asking;
      const watches = readableWatches(db, reader).where('collection', '=', `${type}s`);
      const row = await watches.where('id', '=', id).selectAll().executeTakeFirst();
      if (!row) throw new Refusal('not-found', `The watchlist has no such ${type}.`);
      const stored = { ...watchOf(row), seq: row.seq, unmatched: null };
      // Of two watches of the same thing, only one has the alerts.
      const same = await pluck(watches.where('identity', '=', row.identity).select('seq'));
      const alerts = standingAlerts(asking).where('alerts.watchSeq', 'in', same);

      const naming = await entriesNaming(asking, stored, same);
      const entries = entriesAt(db, reader, [...naming.keys()]);
      const unsure = new Set([...naming].flatMap(([seq, isSure]) => (isSure ? [] : seq)));
      const sure = [...naming.keys()].filter((seq) => !unsure.has(seq));
      return { type, value: id, name: watchName(stored), keys: [], entries, sure, unsure, stored, alerts };
    },

    async describe(asking, { stored: { watch }, sure }) {
      const tier = type === 'supplier' ? tierOf({ tier: watch.tier }) : undefined;
      const own = detailsOf({
        Vendor: textAt(watch, 'vendor'),
        'Other names': otherNamesOf({ otherNames: watch.otherNames }).join(', '),
        Domain: textAt(watch, 'domain'),
        Tier: tier && `${tier.tier} (${tier.word})`,
        "Owner's email": ownerOf(watch),
      });
      return {
        facts: watch,
        details: [...own, ...detailsOf(extraOf(watch))],
        coveredBy: await advisoriesOn(asking, {
          keys: [],
          entries: entriesAt(asking.db, asking.reader, sure),
        }),
      };
    },

    exposure: async (asking, subject) => [
      ...(await concerns(asking, subject)),
      ...(await openAlerts(asking, subject.alerts, { ofOneWatch: true })),
    ],
  };
}

export const supplierKind: EntityKind<Watched> = watchKind('supplier', async ({ db, reader }, { alerts }) => {
  const claims = await readAlerts(alerts.where('alerts.collection', '=', VICTIMS));
  if (claims.length === 0) return [];
  const victims = await storedItemsOf(
    readableItems(db, reader)
      .where('collection', '=', VICTIMS)
      .where(
        'id',
        'in',
        claims.map(({ itemId }) => itemId),
      ),
  );
  /** Each group once, with the day of its first claim. */
  function byWhom(some: Alert[]): string {
    const firstDays = new Map<string, string>();
    for (const { itemId, date } of some.toSorted((one, other) =>
      (one.date ?? '').localeCompare(other.date ?? ''),
    )) {
      const group = textAt(victims.find(({ item }) => item.id === itemId)?.item ?? {}, 'group');
      if (!firstDays.get(group))
        firstDays.set(group, date && /^\d{4}-/.test(date) ? ` on ${writtenDay(date)}` : '');
    }
    return listed([...firstDays].map(([group, day]) => (group || 'a ransomware group') + day));
  }
  return byConfidence(claims, {
    strong: (some) => `This supplier was claimed as a victim by ${byWhom(some)}.`,
    possible: (some) => `A victim with a similar name was claimed by ${byWhom(some)}.`,
  });
});

export const productKind: EntityKind<Watched> = watchKind('product', async (_asking, { alerts }) => {
  const exposure: Exposure[] = [];
  for (const confidence of ['strong', 'possible'] as const) {
    const flaws = alerts.where('alerts.collection', '=', 'kev').where('alerts.confidence', '=', confidence);
    const count = await countRows(flaws);
    if (count === 0) continue;
    // A catalogue entry's alert is extreme if, and only if, ransomware uses the flaw.
    const ransomware = await countRows(flaws.where('alerts.level', '=', 'extreme'));
    const used = ransomware > 0 ? ` Ransomware uses ${count === 1 ? 'it' : `${ransomware} of them`}.` : '';
    const text =
      confidence === 'strong'
        ? `We run this product, and ${counted(count, 'flaw in it is', 'flaws in it are')} known to be exploited.`
        : `${counted(count, 'exploited flaw')} may concern it.`;
    exposure.push({
      text: text + used,
      confidence,
      sources: distinct((await readAlerts(flaws, MOST_SOURCES)).map(itemOf)),
    });
  }
  return exposure;
});
