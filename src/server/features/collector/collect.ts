import type { Platform } from '#server/platform/platform.ts';
import { Refusal } from '#server/platform/refusal.ts';
import { timestamp } from '#server/platform/time.ts';
import { type Reply, UnreadableReply } from '#server/sources/source-kind.ts';
import type { RunResult } from '#shared/api/sources.ts';
import { explained } from './explained.ts';
import { fetchIfChanged, NO_VALIDATORS } from './fetch-reply.ts';
import { followUp } from './follow-ups.ts';
import { recordFailure, recordSuccess, type Success } from './health.ts';
import { kindOf } from './kind-of.ts';
import { markListed } from './listing-store.ts';
import { expireUnlisted } from './retention.ts';
import type { Run } from './run.ts';
import { logRun } from './run-log.ts';
import type { Source } from './source-store.ts';
import { storeParsed } from './store-parsed.ts';

/** One run of a source that this process has claimed, from its address or from a reply that someone saved. */
export async function collect(platform: Platform, source: Source, upload?: Reply): Promise<RunResult> {
  const tally = { read: 0, added: 0, updated: 0, skipped: 0, warnings: [] };
  const run: Run = { platform, source, startedAt: timestamp(), tally };
  const uploaded = upload !== undefined;
  try {
    const success = upload ? await readUpload(run, upload) : await readAddress(run);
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

async function readAddress(run: Run): Promise<Success> {
  const { platform, source, startedAt } = run;
  if (source.url === null)
    throw new Refusal('invalid', `${source.name} has no address. Upload a saved reply.`);

  const reply = await fetchIfChanged(platform.outbound, source.url, source);
  if (!reply) {
    await markListed(platform.db, source.id, startedAt, { since: source.lastSuccessAt ?? startedAt });
    return { outcome: source.lastOutcome === 'empty' ? 'empty' : 'unchanged', validators: source };
  }

  const parsed = kindOf(source).parse(reply);
  await storeParsed(run, parsed);
  const isComplete = await followUp(run, source.url, parsed);
  return {
    outcome: outcomeOf(run, parsed.parts?.length),
    // With requests still to make, the next run needs the whole reply again.
    validators: isComplete ? reply.validators : NO_VALIDATORS,
  };
}

async function readUpload(run: Run, upload: Reply): Promise<Success> {
  const parsed = kindOf(run.source).parse(upload);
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
