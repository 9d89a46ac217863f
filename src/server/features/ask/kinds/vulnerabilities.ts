import type { CveFacts } from '#shared/api/mentions.ts';
import { writtenDay } from '#shared/written-dates.ts';
import { listExploited, missingReferences } from '../../collector/index.ts';
import { alertFact, counted, type Findings, feedFact } from '../facts.ts';
import { cveOverview } from '../look-ups/overviews.ts';
import { articleFact, termsIn } from '../quoting.ts';
import type { Asking } from '../reading/question.ts';
import { during } from '../reading/time-span.ts';
import { rankedPassages } from './passages.ts';

const CATALOGUE = "CISA's catalogue of known exploited vulnerabilities";

export async function aboutCves({ platform, reader, question }: Asking): Promise<Findings | null> {
  if (question.cves.length === 0) return null;
  const findings: Findings = [];
  for (const id of question.cves) {
    const { facts, articles, alerts, news } = await cveOverview(platform, reader, id);
    findings.push(
      ...(facts ? [exploitation(id, facts), ...scores(facts)] : []).map((text) => ({ text })),
      {
        text:
          articles.length > 0 ? `Our articles that name ${id}:` : `No article that I can quote names ${id}.`,
      },
      ...articles.slice(0, 4).map((found) => articleFact(found, [id, ...question.terms], 2)),
      ...alerts.slice(0, 3).map(alertFact),
      ...news.slice(0, 3).map(feedFact),
    );
  }
  return findings;
}

function exploitation(id: string, { exploited, name, dueDate, ransomware }: CveFacts): string {
  if (exploited === null)
    return `${CATALOGUE} has not been collected, so I can't say whether ${id} is exploited.`;
  if (!exploited)
    return `${id} is not in our copy of ${CATALOGUE}. That doesn't show that it is unexploited.`;
  return [
    `${id} is in ${CATALOGUE}${name ? `, as “${name}”` : ''}.`,
    ransomware && 'CISA says that ransomware campaigns use it.',
    dueDate && `CISA's due date is ${writtenDay(dueDate)}.`,
  ]
    .filter(Boolean)
    .join(' ');
}

function scores({ epss, cvss }: CveFacts): string[] {
  const lines: string[] = [];
  if (epss !== null)
    lines.push(`EPSS puts the chance of exploitation within 30 days at ${(epss * 100).toFixed(1)}%.`);
  if (cvss !== null) lines.push(`Its CVE record gives a CVSS score of ${cvss}.`);
  return lines;
}

const ASKS = /\b(exploited|kev|vulnerabilit(y|ies)|vulns?|cves)\b/;
const GENERAL = /^(actively|newly|wild|added|cisa|flaws?|bugs?)$/;
const SHOWN = 8;

/** The catalogue's newest entries, of all or of the vendor or product that the question names. */
export async function aboutExploited(asking: Asking): Promise<Findings | null> {
  const { db } = asking.platform;
  const { wording, terms, span } = asking.question;
  if (!ASKS.test(wording)) return null;
  const product = terms.filter((term) => !ASKS.test(term) && !GENERAL.test(term));
  if (product.length === 0 && (await missingReferences(db)).includes('kev')) {
    return [{ text: `${CATALOGUE} has not been collected.` }];
  }

  const entries = (await listExploited(db, span?.from.slice(0, 10)))
    .filter(({ dateAdded }) => !span?.to || (dateAdded ?? '') < span.to.slice(0, 10))
    .filter((entry) => termsIn(`${entry.vendor} ${entry.product}`, product).length === product.length);
  if (entries.length === 0 && product.length > 0) return null;

  const facts = entries.slice(0, SHOWN).map(({ cve, name, dateAdded }) => ({
    text: `${cve}: “${name}”${dateAdded ? ` (added ${writtenDay(dateAdded)})` : ''}.`,
  }));
  const ours = await rankedPassages(asking, { terms: product });
  return [...counted(`entries in ${CATALOGUE}${during(span)}`, { facts, total: entries.length }), ...ours];
}
