import { audit } from '#server/platform/audit.ts';
import { describeBulk, quoted } from '#server/platform/edits/describe.ts';
import { ShuttingDown } from '#server/platform/outbound/outbound.ts';
import type { Portal } from '#server/platform/portal.ts';
import { Refusal } from '#server/platform/refusal.ts';
import type { Reply } from '#server/sources/source-kind.ts';
import type { RunResult } from '#shared/api/sources.ts';
import { collect, type Start } from './collect.ts';
import { claimSource, dueSources, releaseSource, type Source } from './source-store.ts';

/** Enough that a slow host holds up no other, and few enough to bound the replies in memory. */
const AT_ONCE = 4;

export async function runSourceNow(
  platform: Portal,
  { id, name }: Source,
  upload?: Reply,
): Promise<RunResult> {
  const source = await claimSource(platform.db, id, { onlyIfDue: false });
  if (!source) throw new Refusal('conflict', `${name} is being collected right now.`);
  const result = await collectAndRelease(platform, source, upload ?? 'hand');
  const { status, added, updated, skipped } = result;
  // A run is many transactions, so its entry follows the last.
  await audit(platform.db, {
    area: upload ? 'import' : 'admin',
    action: upload ? 'Uploaded a reply to a source' : 'Ran a source',
    target: `${quoted(name)}; ${status === 'failed' ? 'it failed; ' : ''}${describeBulk({ added, updated, skipped })}`,
  });
  return result;
}

export async function runDueSources(platform: Portal): Promise<void> {
  // The workers share one iterator, so each source is taken once.
  const queue = (await dueSources(platform.db)).values();
  async function work(): Promise<void> {
    for (const { id } of queue) {
      const source = await claimSource(platform.db, id, { onlyIfDue: true });
      if (source) await collectAndRelease(platform, source, 'schedule');
    }
  }
  for (const outcome of await Promise.allSettled(Array.from({ length: AT_ONCE }, work))) {
    if (outcome.status === 'rejected' && !(outcome.reason instanceof ShuttingDown)) throw outcome.reason;
  }
}

function collectAndRelease(platform: Portal, source: Source, start: Start): Promise<RunResult> {
  return collect(platform, source, start).finally(() => releaseSource(platform.db, source.id));
}
