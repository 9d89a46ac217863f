import { audit } from '#server/platform/audit.ts';
import type { Db } from '#server/platform/db.ts';
import { inBatches } from '#server/platform/pacing.ts';
import { Refusal } from '#server/platform/refusal.ts';
import { decodeText } from '#server/sources/reading/character-sets.ts';
import type { ImportResult } from '#shared/api/imports.ts';
import {
  changeAccounts,
  type FirebaseHashParameters,
  type ImportedAccount,
  importAccount,
  importPasswordAgain,
  listUsers,
} from '../../accounts/index.ts';
import { FIREBASE_ACCOUNTS, findMoved, noteMoved, profileRoleOf } from './ledger.ts';
import { NO_PASSWORD, readAccounts } from './read-accounts.ts';

const BATCH_SIZE = 25;

interface Options {
  /** The file that holds them, or null to bring no passwords. */
  hashParameters: Uint8Array | null;
  dryRun: boolean;
  /** For the audit record. */
  fileName?: string;
}

export async function importFirebaseUsers(
  db: Db,
  file: Uint8Array,
  { hashParameters, dryRun, fileName }: Options,
): Promise<ImportResult & { unchanged: number }> {
  const { accounts, problems } = readAccounts(file, hashParameters && readHashParameters(hashParameters));
  const counts = { added: 0, updated: 0, unchanged: 0 };
  const taken = new Set((await listUsers(db)).flatMap(({ id, email }) => [id, email]));

  for await (const batch of inBatches(accounts, BATCH_SIZE)) {
    await changeAccounts(db, async (trx) => {
      const ids = batch.map(({ account }) => account.id);
      const moved = await findMoved(trx, FIREBASE_ACCOUNTS, ids);
      for (const { row, account, losses } of batch) {
        const { id, email } = account;
        const report = (problem: string): number => problems.push({ row, message: `${email} ${problem}` });
        if (moved.has(id)) {
          const outcome = await importPasswordAgain(trx, account, dryRun);
          counts[outcome === 'updated' ? 'updated' : 'unchanged']++;
          if (outcome === 'missing' && hashParameters) report(NO_PASSWORD);
          if (outcome === 'reset') report('has had a password reset here, so the old one was left out');
        } else if (taken.has(id) || taken.has(email) || !(dryRun || (await add(trx, account)))) {
          counts.unchanged++;
          report('has an account already, which keeps its role and password');
        } else {
          counts.added++;
          taken.add(id).add(email);
          if (losses.length > 0) report(losses.join('; '));
        }
      }
    });
  }
  if (!dryRun) {
    const totals = Object.entries({ ...counts, problems: problems.length }).map((total) => total.join(' '));
    const what = `${fileName ?? 'A file'}, ${hashParameters ? 'with' : 'without'} passwords`;
    await audit(db, {
      area: 'import',
      action: 'Imported accounts from Firebase',
      target: `${what}: ${totals.join(', ')}`,
    });
  }
  return { ...counts, problems: problems.sort((one, other) => one.row - other.row) };
}

async function add(trx: Db, account: ImportedAccount): Promise<boolean> {
  const role = account.role === 'admin' ? 'admin' : await profileRoleOf(trx, account.id);
  const isAdded = await importAccount(trx, { ...account, role });
  if (isAdded) await noteMoved(trx, FIREBASE_ACCOUNTS, account.id);
  return isAdded;
}

/** Reads the `hash_config { … }` that the Firebase console shows, or the same names as JSON. */
function readHashParameters(file: Uint8Array): FirebaseHashParameters {
  const { text } = decodeText(file);

  function parameter(name: string): string {
    const value = new RegExp(`${name}["']?\\s*[:=]\\s*["']?([\\w+/=-]+)`).exec(text)?.[1];
    if (value === undefined) throw new Refusal('unreadable', `The password hash parameters have no ${name}.`);
    return value;
  }

  function numberUpTo(most: number, name: string): number {
    const value = Number(parameter(name));
    if (Number.isInteger(value) && value >= 1 && value <= most) return value;
    throw new Refusal('unreadable', `In the password hash parameters, ${name} must be from 1 to ${most}.`);
  }

  return {
    signerKey: Buffer.from(parameter('base64_signer_key'), 'base64'),
    saltSeparator: Buffer.from(parameter('base64_salt_separator'), 'base64'),
    rounds: numberUpTo(8, 'rounds'),
    memCost: numberUpTo(14, 'mem_cost'),
  };
}
