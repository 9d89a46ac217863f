import { readAdminSettings } from '#server/platform/database/admin-settings.ts';
import type { Db } from '#server/platform/db.ts';
import { THE_PORTAL } from '#server/platform/reader.ts';
import { DAY, timestamp } from '#server/platform/time.ts';
import type { BriefDraft, DraftLine } from '#shared/api/brief-draft.ts';
import type { Profile } from '#shared/api/session.ts';
import type { Span } from '#shared/briefs.ts';
import { currentFacts } from './facts.ts';
import { trendsUntil, whatWeDid } from './figures.ts';
import { issuesIn, nextIssueNumber, readableIssues } from './readable.ts';
import { readStoredDraft, type StoredDraft, SUGGESTIONS_LAST } from './store.ts';

export type Analyst = Pick<Profile, 'id' | 'name' | 'email' | 'role'>;

/** After a longer pause, the next issue covers a week again. */
const LONGEST_PERIOD = 35 * DAY;

export function nameOf({ name, email }: Analyst): string {
  return name || email;
}

/** It starts where the last issue ended, so nothing that we did is counted twice or missed. */
export async function periodOf(db: Db, { texts }: StoredDraft): Promise<Span> {
  // A span does not include its end, and this one must include now.
  const to = timestamp(1);
  if (texts.since) return { from: `${texts.since}T00:00:00.000Z`, to };
  const [last] = await issuesIn(db, readableIssues(db, THE_PORTAL).orderBy('number', 'desc').limit(1));
  if (last && last.to > timestamp(-LONGEST_PERIOD)) return { from: last.to, to };
  return { from: `${timestamp(-6 * DAY).slice(0, 10)}T00:00:00.000Z`, to };
}

/** The draft, with its lines and figures as they now are. It is the same for every writer, but for `refused`. */
export async function readDraft(db: Db, analyst: Analyst): Promise<BriefDraft> {
  const stored = await readStoredDraft(db);
  const period = await periodOf(db, stored);
  const facts = await currentFacts(db, stored.lines);
  const lines = stored.lines.flatMap(({ id, section, state, addedBy }): DraftLine[] => {
    const found = facts.get(id);
    return found ? [{ ...found, id, section, isIn: state === 'in', addedBy }] : [];
  });
  return {
    number: await nextIssueNumber(db),
    ...period,
    issuedBy: nameOf(analyst),
    texts: { ...stored.texts, version: stored.version },
    lines,
    heldBack: stored.lines.filter(({ id, state }) => state === 'in' && !facts.has(id)).length,
    hasSuggestions: stored.hasSuggestions,
    ...(stored.suggestedAt &&
      stored.suggestedAt < timestamp(-SUGGESTIONS_LAST) && { staleSince: stored.suggestedAt }),
    refused: stored.refused.filter(({ userId }) => userId === analyst.id),
    done: await whatWeDid(db, period),
    trends: await trendsUntil(db, period.to),
    readerCeiling: (await readAdminSettings(db)).readerCeiling,
  };
}
