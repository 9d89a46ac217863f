import type { Setting } from './database/settings.ts';
import { type Db, defineSetting, exclusively } from './db.ts';
import type { Log } from './log.ts';
import { repeatInSlices } from './pacing.ts';
import type { Platform } from './platform.ts';
import type { Job } from './scheduler.ts';
import { MINUTE } from './time.ts';

type Key = string | number;

/**
 * Reads stored rows again, once for each installation, when a new version derives something else from them.
 * A migration can't do that: it would hold up the start, and must not depend on code that changes.
 */
export interface Pass<RowKey extends Key = Key> {
  /** Its position is stored under this name. A new name starts it again. */
  name: string;
  /** The lock that writers of these rows take, so that a save is never overwritten with what an older row gave. */
  lock: string;
  /** For a pass that depends on more than the code. It starts again whenever this changes. */
  version?(): Promise<string>;
  /** Runs whenever it is found to have reached its end, by this process or another. */
  onFinished?(): void;
  /** Runs before each step's transaction, so that slow work is done while nobody waits. */
  prepare?(): Promise<void>;
  /** The keys of the next few rows: few, since other writers wait meanwhile. `after` is null at the start. */
  keysAfter(trx: Db, after: RowKey | null): Promise<RowKey[]>;
  rewrite(trx: Db, keys: RowKey[]): Promise<void>;
}

interface Position {
  after: Key | null;
  /** The rows that threw. They are tried again at the next start. */
  skipped?: Key[];
}

/** When more rows than this throw, the pass itself is at fault, and it stops until the next start. */
const MOST_SKIPPED = 100;

/** Works through the passes in order. Positions are ordinary settings, so a restored backup brings its own. */
export function passesJob({ db, log }: Pick<Platform, 'db' | 'log'>, passes: readonly Pass[]): Job {
  const unfinished = new Set(passes);

  async function run(stopping: AbortSignal): Promise<void> {
    for (const pass of unfinished) {
      try {
        await restartIfOutdated(db, pass);
        await repeatInSlices(stepsOf(db, log, pass), stopping);
        if (!stopping?.aborted) pass.onFinished?.();
        if (!pass.version) unfinished.delete(pass);
      } catch (err) {
        log.error({ err, pass: pass.name }, 'Stored rows could not be read again');
      }
    }
  }
  return { name: 'read stored rows again', everyMs: MINUTE, isCatchingUp: true, run };
}

function positionOf({ name }: Pass): Setting<Position | 'finished'> {
  return defineSetting<Position | 'finished'>(`pass ${name}`, { after: null });
}

async function restartIfOutdated(db: Db, pass: Pass): Promise<void> {
  const version = await pass.version?.();
  const stored = defineSetting(`version of pass ${pass.name}`, '');
  if (version === undefined || version === (await stored.read(db))) return;
  await exclusively(db, pass.lock, async (trx) => {
    await stored.write(trx, version);
    await positionOf(pass).write(trx, { after: null });
  });
}

/** Rows and position commit together, so no restart or second replica skips or repeats a row. */
function stepsOf(db: Db, log: Log, pass: Pass): () => Promise<boolean> {
  const stored = positionOf(pass);
  /** The keys of steps that threw, which are taken one at a time to find the row at fault. */
  const suspects = new Set<Key>();
  const faulty = new Set<Key>();
  let keys: Key[] = [];

  async function step(trx: Db): Promise<boolean> {
    const position = await stored.read(trx);
    if (position === 'finished') return false;
    const { after, skipped = [] } = position;
    const retried = skipped.find((key) => !faulty.has(key));
    if (retried !== undefined) {
      keys = [retried];
      await pass.rewrite(trx, keys);
      await stored.write(trx, { after, skipped: skipped.filter((key) => key !== retried) });
      return true;
    }

    const next = await pass.keysAfter(trx, after);
    const [first] = next;
    if (first === undefined && skipped.length === 0) await stored.write(trx, 'finished');
    if (first === undefined || skipped.length >= MOST_SKIPPED) return false;
    keys = suspects.has(first) ? [first] : next;
    if (faulty.has(first)) skipped.push(first);
    else await pass.rewrite(trx, keys);
    await stored.write(trx, { after: keys.at(-1) ?? first, skipped });
    return true;
  }

  return async () => {
    if ((await stored.read(db)) === 'finished') return false;
    await pass.prepare?.();
    keys = [];
    try {
      return await exclusively(db, pass.lock, step);
    } catch (err) {
      const [key] = keys;
      // No row was being rewritten, so the database itself has failed.
      if (key === undefined || faulty.has(key)) throw err;
      for (const suspect of keys) suspects.add(suspect);
      if (keys.length > 1) return true;
      faulty.add(key);
      log.error(
        { err, pass: pass.name, key },
        'A stored row could not be read again, and is skipped until the next start',
      );
      return true;
    }
  };
}
