import type { Db } from './database/engine.ts';
import { exclusively } from './database/engine-of.ts';
import { defineSetting } from './database/settings.ts';
import { repeatInSlices } from './pacing.ts';
import type { Platform } from './platform.ts';
import type { Job } from './scheduler.ts';
import { MINUTE } from './time.ts';

/**
 * Reads stored rows again, once for each installation, when a new version derives something else from them.
 * A migration can't do that: it would hold up the start, and must not depend on code that changes.
 */
export interface Pass<Key extends string | number = string | number> {
  /** Its position is stored under this name. A new name starts it again. */
  name: string;
  /** The lock that writers of these rows take, so that a save is never overwritten with what an older row gave. */
  lock: string;
  /**
   * Handles the next few rows in key order: few, since requests wait meanwhile. `after` is null at the start.
   * Answers the key of the last one, or undefined when none was left.
   */
  step(trx: Db, after: Key | null): Promise<Key | undefined>;
}

type Position = { after: string | number | null } | 'finished';

/** Works through the passes in order. Positions are ordinary settings, so a restored backup brings its own. */
export function passesJob({ db, log }: Pick<Platform, 'db' | 'log'>, passes: readonly Pass[]): Job {
  const unfinished = new Set(passes);

  async function run(stopping: AbortSignal): Promise<void> {
    for (const pass of unfinished) {
      try {
        await repeatInSlices(async () => (await takeStep(db, pass)) !== 'finished', stopping);
        unfinished.delete(pass);
      } catch (err) {
        log.error({ err, pass: pass.name }, 'Stored rows could not be read again');
      }
    }
  }
  return { name: 'read stored rows again', everyMs: MINUTE, run };
}

/** The rows and the position commit together, so no restart or second replica skips or repeats a row. */
function takeStep(db: Db, pass: Pass): Promise<Position> {
  const stored = defineSetting<Position>(`pass ${pass.name}`, { after: null });
  return exclusively(db, pass.lock, async (trx) => {
    const position = await stored.read(trx);
    if (position === 'finished') return position;
    const last = await pass.step(trx, position.after);
    const next = last === undefined ? 'finished' : { after: last };
    await stored.write(trx, next);
    return next;
  });
}
