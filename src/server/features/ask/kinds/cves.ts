import type { CveFacts } from '#shared/api/mentions.ts';
import { writtenDay } from '#shared/written-dates.ts';
import { alertFact, feedFact } from '../facts.ts';
import type { Findings } from '../findings.ts';
import { cveOverview } from '../look-ups/cves.ts';
import { articleFact } from '../quoting.ts';
import type { Asking } from './kind.ts';

export const CATALOGUE = "CISA's catalogue of known exploited vulnerabilities";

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
