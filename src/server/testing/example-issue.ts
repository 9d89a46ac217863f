import type { BriefIssue, IssueLine } from '#shared/api/brief-issues.ts';
import { ISSUE_LIMITS, ISSUE_SECTION_TITLES, ISSUE_SECTIONS } from '#shared/brief-issues.ts';

const PROSE = `Operators across the northern corridor reported further disruption on Thursday, and Corvane Gateway
  customers were told to patch. We assess that shipments through Port Averly will probably resume within a week.`;

/** Invented text of that many characters, which ends with its mark. */
function textOf(mark: string, characters: number): string {
  return `${PROSE.replace(/\s+/g, ' ')
    .concat(' ')
    .repeat(3)
    .slice(0, characters - mark.length - 1)} ${mark}`;
}

/** An invented issue with so many lines, whose texts take that share of their limits. */
export function exampleIssue(lines: number = ISSUE_LIMITS.lines, share = 1): BriefIssue {
  const part = (limit: number): number => Math.round(share * limit);
  const times = (length: number): number[] => [...Array(length).keys()];
  const lineOf = (index: number): IssueLine => ({
    id: `line-${index}`,
    title: textOf(`Title${index}`, part(ISSUE_LIMITS.lineTitle)),
    detail: textOf(`Detail${index}`, part(ISSUE_LIMITS.lineDetail)),
    comment: textOf(`Comment${index}`, part(ISSUE_LIMITS.comment)),
    level: (['extreme', 'severe', 'moderate', 'minor'] as const)[index % 5],
    address: `/alerts/line-${index}`,
    link: `https://news.example/${index}`,
  });
  const weeks = (seed: number) =>
    times(8).map((week) => ({
      from: new Date(Date.UTC(2025, 0, 17 + 7 * week)).toISOString().slice(0, 10),
      count: (((week + 2) * 5) % (seed + 6)) * seed ** 3,
    }));
  const examples = times(ISSUE_LIMITS.examples).map((index) =>
    textOf(`Case${index}`, part(ISSUE_LIMITS.example)),
  );

  return {
    number: 1,
    title: textOf('Heading', part(ISSUE_LIMITS.title)),
    from: '2025-03-07T00:00:00.000Z',
    to: '2025-03-14T00:00:00.000Z',
    tlp: 'AMBER',
    issuedAt: '2025-03-14T15:00:00.000Z',
    issuedBy: 'Example Analyst',
    judgements: times(ISSUE_LIMITS.judgements).map((index) =>
      textOf(`Judgement${index}`, part(ISSUE_LIMITS.judgementsText / ISSUE_LIMITS.judgements)),
    ),
    sections: ISSUE_SECTIONS.map((id, place) => ({
      id,
      title: ISSUE_SECTION_TITLES[id],
      lines: times(lines)
        .filter((index) => index % ISSUE_SECTIONS.length === place)
        .map(lineOf),
    })).filter((section) => section.lines.length > 0),
    done: [
      { id: 'handled', label: 'Incidents handled', count: 14, examples },
      { id: 'fixed', label: 'Flaws patched or mitigated', count: 3, examples },
      { id: 'overdue', label: 'Flaws overdue', count: 4, examples },
    ],
    trends: ['Alerts raised', 'Severe events', 'Newly exploited vulnerabilities', 'Ransomware claims'].map(
      (title, index) => ({ id: title, title, weeks: weeks(index + 1) }),
    ),
  };
}
