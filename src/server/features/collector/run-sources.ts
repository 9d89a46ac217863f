import { ShuttingDown } from '#server/platform/outbound/outbound.ts';
import type { Platform } from '#server/platform/platform.ts';
import { Refusal } from '#server/platform/refusal.ts';
import type { RunResult } from '#shared/api/sources.ts';
import { collect } from './collect.ts';
import { claimSource, dueSources, releaseSource, type Source } from './source-store.ts';

/** Enough that a slow host holds up no other, and few enough to bound the replies in memory. */
const AT_ONCE = 4;

export async function runSourceNow(platform: Platform, source: Source): Promise<RunResult> {
  const result = await runIfFree(platform, source.id, { onlyIfDue: false });
  if (!result) throw new Refusal('conflict', `${source.name} is being collected right now.`);
  return result;
}

export async function runDueSources(platform: Platform): Promise<void> {
  // The workers share one iterator, so each source is taken once.
  const queue = (await dueSources(platform.db)).values();
  async function work(): Promise<void> {
    for (const { id } of queue) await runIfFree(platform, id, { onlyIfDue: true });
  }
  for (const outcome of await Promise.allSettled(Array.from({ length: AT_ONCE }, work))) {
    if (outcome.status === 'rejected' && !(outcome.reason instanceof ShuttingDown)) throw outcome.reason;
  }
}

async function runIfFree(
  platform: Platform,
  id: string,
  when: { onlyIfDue: boolean },
): Promise<RunResult | null> {
  const source = await claimSource(platform.db, id, when);
  if (!source) return null;
  try {
    return await collect(platform, source);
  } finally {
    await releaseSource(platform.db, id);
  }
}
