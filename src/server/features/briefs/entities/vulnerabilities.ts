import type { Detail } from '#shared/api/entities.ts';
import type { Flaw } from '#shared/api/flaws.ts';
import { cvesIn } from '#shared/cves.ts';
import { flawAddress, OUR_STATE, ownersOf, stateLabel } from '#shared/flaws.ts';
import { percent } from '#shared/mention-facts.ts';
import { writtenDay } from '#shared/written-dates.ts';
import { findFlaw, requireCve } from '../../alerts/index.ts';
import { cveFactsOf } from '../../collector/index.ts';
import {
  byConfidence,
  onItemsMentioning,
  openAlerts,
  readAlerts,
  standingAlerts,
  watchesOf,
} from './alerts.ts';
import { detailsOf, type EntityKind, filedSubject } from './definition.ts';
import { namedWith, tiesByName, worded } from './our-products.ts';
import { advisoriesOn, newestEntries, type Sentence, sentencesOf } from './texts.ts';

const NEWEST_READ = 12;
const MOST_SENTENCES = 40;

/** Nothing for a flaw that does not concern us, or for a reader who may not know that it does. */
function ourState(flaw: Flaw): Detail[] {
  const { cve, stage, dueDate, overdue } = flaw;
  if (!stage) return [];
  const due = stage === 'open' && dueDate && `${overdue ? 'overdue since' : 'due'} ${writtenDay(dueDate)}`;
  const owners = ownersOf(flaw);
  const text = [stateLabel(flaw), due, owners && `with ${owners}`].filter(Boolean).join(', ');
  return [{ label: OUR_STATE, text, address: flawAddress(cve) }];
}

export const cveKind: EntityKind = {
  references: ['kev', 'epss'],

  find: (asking, typed) => filedSubject(asking, { type: 'cve', value: requireCve(typed) }),

  async describe(asking, subject) {
    const [{ db, portal }, { value }] = [asking, subject];
    const facts = (await cveFactsOf(portal, [value])).get(value);
    const entry = await db
      .selectFrom('exploited_cves')
      .select(['vendor', 'product', 'description', 'requiredAction', 'dateAdded', 'dueDate'])
      .where('cve', '=', value)
      .executeTakeFirst();
    const { exploited, ransomware, name, epss = null, epssPercentile = null, cvss } = facts ?? {};
    const since = entry?.dateAdded ? `, listed by CISA on ${writtenDay(entry.dateAdded)}` : '';
    const rank = epssPercentile === null ? '' : `, above ${percent.format(epssPercentile)} of CVEs`;
    return {
      facts: { ...entry, ...facts },
      details: ourState(await findFlaw(db, asking.reader, value)).concat(
        detailsOf({
          Name: name,
          'Known exploited': exploited
            ? `Yes${ransomware ? ', also by ransomware' : ''}${since}`
            : exploited === false && "Not in CISA's catalogue of exploited CVEs",
          Product: entry && `${entry.vendor} ${entry.product}`.trim(),
          EPSS: epss !== null && `${percent.format(epss)} chance of exploitation within 30 days${rank}`,
          CVSS: cvss?.toFixed(1),
          Description: entry?.description,
          'Required action': entry?.requiredAction,
          'CISA due date': entry?.dueDate && writtenDay(entry.dueDate),
        }),
      ),
      coveredBy: await advisoriesOn(asking, subject),
    };
  },

  async exposure(asking, { value, keys, entries }) {
    const ofEntry = standingAlerts(asking)
      .where('alerts.collection', '=', 'kev')
      .where('alerts.itemId', '=', value);
    const alerts = await readAlerts(ofEntry);
    const affected = byConfidence(alerts, {
      strong: (some) => `We run ${watchesOf(some)}, in which this flaw is known to be exploited.`,
      possible: (some) => `This flaw is known to be exploited, and may concern our ${watchesOf(some)}.`,
    });
    // Another flaw's entry may cite this one, but its alert is not about it.
    const about = onItemsMentioning(standingAlerts(asking), keys).where((alert) =>
      alert('alerts.collection', '!=', 'kev').or('alerts.itemId', '=', value),
    );
    const open = await openAlerts(asking, about);
    if (affected.length > 0) return [...affected, ...open];

    // The catalogue lists few flaws. For the others, only the words around the id say which product has it.
    const around: Sentence[] = [];
    for await (const sentences of sentencesOf(asking, await newestEntries(entries, NEWEST_READ))) {
      around.push(
        ...sentences.filter(
          ({ label, text }) => ['Title', 'Affected Product'].includes(label) || cvesIn(text).includes(value),
        ),
      );
    }
    const ties = await tiesByName(asking, around.slice(0, MOST_SENTENCES));
    return [...worded(ties, namedWith('flaw')), ...open];
  },
};
