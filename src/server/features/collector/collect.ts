import { audit } from '#server/platform/audit.ts';
import { describeBulk, quoted } from '#server/platform/edits/describe.ts';
import { ShuttingDown } from '#server/platform/outbound/outbound.ts';
import type { Portal } from '#server/platform/portal.ts';
import { Refusal } from '#server/platform/refusal.ts';
import { timestamp } from '#server/platform/time.ts';
import { type ReferenceSourceKind, type Reply, UnreadableReply } from '#server/sources/source-kind.ts';
import type { RunResult } from '#shared/api/sources.ts';
import { followUp } from './follow-ups.ts';
import { recordFailure, recordSuccess, type Success } from './health.ts';
import { markListed } from './listing-store.ts';
import { replaceSet } from './reference/replace-set.ts';
import { fetchIfChanged, fetchReply, NO_VALIDATORS, parseReply } from './replies.ts';
import { expireUnlisted } from './retention.ts';
import { explained, type FeedRun, logRun, type Run } from './run.ts';
import { claimSource, dueSources, fillsFeed, kindOf, releaseSource, type Source } from './source-store.ts';
import { storeParsed } from './store-reply.ts';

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

/** What starts a run: the schedule, a person, or a reply that a person uploads. */
export type Start = 'schedule' | 'hand' | Reply;

/** One run of a source that this process has claimed, from its address or from a reply that someone saved. */
export async function collect(platform: Portal, source: Source, start: Start): Promise<RunResult> {
  const tally = { read: 0, added: 0, updated: 0, skipped: 0, warnings: [] };
  const [trigger, upload] = typeof start === 'string' ? [start] : (['upload', start] as const);
  const run: Run = { platform, source, trigger, startedAt: timestamp(), tally };
  const uploaded = upload !== undefined;
  try {
    const success = await read(run, upload);
    await recordSuccess(run, success);
    await expireUnlisted(platform.db, source);
    return await logRun(run, {
      status: success.outcome === 'unchanged' ? 'unchanged' : 'ok',
      error: null,
      uploaded,
    });
  } catch (cause) {
    if (cause instanceof Refusal && cause.code === 'invalid') throw cause;
    const failure = explained(cause, platform.log);
    // The wrong file says nothing about the source's health.
    if (!upload) await recordFailure(run, failure);
    return logRun(run, { status: 'failed', error: failure.message, uploaded });
  }
}

function read(run: Run, upload?: Reply): Promise<Success> {
  const { source } = run;
  const kind = kindOf(source);
  if (kind.collection === 'reference') return readReference(run, kind, upload);
  if (!fillsFeed(source)) throw new Error(`A source of the kind ${source.kind} must fill a feed.`);
  return upload ? readUpload({ ...run, source, kind }, upload) : readAddress({ ...run, source, kind });
}

function addressOf({ name, url }: Source): string {
  if (url === null) throw new Refusal('invalid', `${name} has no address. Upload a saved reply.`);
  return url;
}

/** It always asks for the whole file: another source may have replaced the set since this one last did. */
async function readReference(
  { platform, source, tally }: Run,
  kind: ReferenceSourceKind,
  upload?: Reply,
): Promise<Success> {
  const reply = upload ?? (await fetchReply(platform.outbound, addressOf(source)));
  const { changed, ...counts } = await replaceSet(platform, kind.parse(reply));
  Object.assign(tally, counts);
  return { outcome: changed ? 'ok' : 'unchanged', validators: NO_VALIDATORS };
}

async function readAddress(run: FeedRun): Promise<Success> {
  const { platform, source, startedAt } = run;
  const url = addressOf(source);
  const reply = await fetchIfChanged(platform.outbound, url, source);
  if (!reply) {
    await markListed(platform.db, source.id, startedAt, { since: source.lastSuccessAt ?? startedAt });
    return { outcome: source.lastOutcome === 'empty' ? 'empty' : 'unchanged', validators: source };
  }

  const parsed = await parseReply(source, reply);
  await storeParsed(run, parsed);
  const isComplete = await followUp(run, url, parsed);
  return {
    outcome: outcomeOf(run, parsed.parts?.length),
    // With requests still to make, the next run needs the whole reply again.
    validators: isComplete ? reply.validators : NO_VALIDATORS,
  };
}

async function readUpload(run: FeedRun, upload: Reply): Promise<Success> {
  const parsed = await parseReply(run.source, upload);
  if (parsed.parts && parsed.items.length === 0) {
    throw new UnreadableReply('That file is only an index. Upload the files that it names.');
  }
  await storeParsed(run, parsed);
  return { outcome: outcomeOf(run), validators: NO_VALIDATORS };
}

function outcomeOf({ tally }: Run, parts = 0): Success['outcome'] {
  if (tally.added + tally.updated > 0) return 'ok';
  return tally.read > tally.skipped || parts > 0 ? 'unchanged' : 'empty';
}
