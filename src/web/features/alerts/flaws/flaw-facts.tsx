import type { ReactNode } from 'react';
import type { Flaw } from '#shared/api/flaws.ts';
import { createAddress, viewAddress } from '#shared/articles/addresses.ts';
import { ARTICLE_KINDS } from '#shared/articles/kinds.ts';
import { stateLabel } from '#shared/flaws.ts';
import { writtenDay, writtenUtc } from '#shared/written-dates.ts';
import { counted, DAY_MS, formatTitle } from '#web/lib/format.ts';
import { Badge } from '#web/ui/badges.tsx';
import { TextLink } from '#web/ui/buttons.tsx';

/* The parts of a vulnerability that its card and its row both show. */

const { advisoryArticles } = ARTICLE_KINDS;
const TONES = {
  affected: 'warning',
  'not affected': undefined,
  mitigated: 'accent',
  patched: 'success',
} as const;

export function StateBadge({ flaw }: { flaw: Flaw }): ReactNode {
  const { state, stateSet } = flaw;
  return (
    <span
      style={{ display: 'flex' }}
      title={stateSet ? `Set by ${stateSet.by}, ${writtenUtc(stateSet.at)}` : undefined}
    >
      <Badge tone={state ? TONES[state] : undefined}>{stateLabel(flaw)}</Badge>
    </span>
  );
}

export function OverdueBadge({ flaw: { overdue, dueDate } }: { flaw: Flaw }): ReactNode {
  if (!overdue || !dueDate) return null;
  const days = Math.max(1, Math.floor((Date.now() - Date.parse(dueDate)) / DAY_MS));
  return <Badge tone="error">{counted(days, 'day')} overdue</Badge>;
}

/** Only work is due. What is done has the day on which it was. */
export function dateOf({ stage, dueDate, stateSet }: Flaw): string {
  if (stage === 'open') return dueDate ? `Due ${writtenDay(dueDate)}` : 'No due date';
  return stateSet ? `Since ${writtenDay(stateSet.at)}` : '';
}

/** Leads to our advisory, or to the form for one, filled in from the alert. */
export function AdvisoryLink({ flaw: { advisory, products, stage } }: { flaw: Flaw }): ReactNode {
  if (advisory) {
    return (
      <TextLink inherit to={viewAddress(advisoryArticles, advisory.id)} title={formatTitle(advisory.title)}>
        {advisory.draft ? 'Our draft advisory' : 'Our advisory'}
      </TextLink>
    );
  }
  const [first] = products;
  if (!first || stage !== 'open') return null;
  return (
    <TextLink
      inherit
      to={`${createAddress(advisoryArticles)}?${new URLSearchParams({ alert: first.alertId })}`}
    >
      Write an advisory
    </TextLink>
  );
}
