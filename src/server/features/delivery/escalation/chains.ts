import { atOneMoment, type Db, exclusively, fromJson, overwrite, toJson } from '#server/platform/db.ts';
import { changesToApply, type Editable, recordEdit, withVersions } from '#server/platform/edits/edits.ts';
import type { Platform } from '#server/platform/platform.ts';
import { Refusal, refuseField } from '#server/platform/refusal.ts';
import { timestamp } from '#server/platform/time.ts';
import { FILTER_LABELS, filterOf } from '#shared/alert-filter.ts';
import type { Chain, ChainChanges, ChainSettings, NewChain, Step } from '#shared/api/escalation.ts';
import { describeStep } from '#shared/escalation.ts';
import { credentialsOf, EMAIL, listChannels } from '../channels.ts';
import { OUTBOX_LOCK } from '../outbox.ts';
import { sendsMail } from '../preferences.ts';

export interface StoredChain extends ChainSettings {
  id: string;
  savedAt: string;
}

export async function listChains(db: Db): Promise<StoredChain[]> {
  const rows = await db.selectFrom('escalation_chains').selectAll().execute();
  return rows
    .map(({ data, ...row }) => ({ ...fromJson<ChainSettings>(data), ...row }))
    .sort((one, other) => one.name.localeCompare(other.name) || one.id.localeCompare(other.id));
}

export function addresseeOf({ kind, id }: Step): string {
  return `${kind} ${id}`;
}

interface Reach {
  name: string;
  /** Why nothing can be sent there now. */
  problem: string | null;
  /** It is no use choosing it, even for later. */
  isUnfit?: true;
}

type ReachOf = (step: Step) => Reach;

/** Answers whom a step leads to, and whether they can be told now. */
export async function readReach(db: Db, platform: Platform): Promise<ReachOf> {
  const channels = await listChannels(db);
  const users = await db.selectFrom('users').select(['id', 'email', 'role', 'disabled']).execute();
  const mails = await sendsMail(db, platform);

  function personOf(id: string): Reach {
    const user = users.find((each) => each.id === id);
    if (!user) return { name: 'a deleted account', problem: 'The account does not exist.', isUnfit: true };
    const name = user.email;
    if (user.disabled) return { name, problem: 'The account is disabled.', isUnfit: true };
    if (user.role === 'reader') return { name, problem: 'A reader sees no alerts.', isUnfit: true };
    return { name, problem: mails ? null : 'The portal sends no email at present.' };
  }

  function channelOf(id: string): Reach {
    const channel = channels.find((each) => each.id === id);
    if (!channel) return { name: 'a deleted channel', problem: 'The channel does not exist.', isUnfit: true };
    const { name } = channel;
    if (id === EMAIL) return { name, problem: 'Email goes to a person: choose one.', isUnfit: true };
    if (!credentialsOf(platform, channel)) return { name, problem: 'The channel must be set up again.' };
    return { name, problem: channel.enabled ? null : 'The channel is paused.' };
  }

  return ({ kind, id }) => (kind === 'person' ? personOf(id) : channelOf(id));
}

function editableOf(reachOf: ReachOf): Editable<StoredChain> {
  const show = (steps: unknown): string =>
    (steps as Step[]).map((step) => describeStep({ ...step, ...reachOf(step) })).join('; then ');
  return {
    kind: 'escalation chains',
    area: 'admin',
    noun: 'an escalation chain',
    words: { name: 'Name', ...FILTER_LABELS, steps: { label: 'Steps', show } },
    nameOf: ({ name }) => name,
    valuesOf: settingsOf,
  };
}

function settingsOf({ id: _id, savedAt: _savedAt, ...settings }: StoredChain): ChainSettings {
  return settings;
}

async function described(db: Db, reachOf: ReachOf, chains: StoredChain[]): Promise<Chain[]> {
  return (await withVersions(db, editableOf(reachOf), chains)).map(({ savedAt: _, steps, ...chain }) => ({
    ...chain,
    steps: steps.map((step) => {
      const { name, problem } = reachOf(step);
      return { ...step, name, problem };
    }),
  }));
}

export function describeChains(platform: Platform): Promise<Chain[]> {
  return atOneMoment(platform.db, async (now) =>
    described(now, await readReach(now, platform), await listChains(now)),
  );
}

/** Makes one change under the lock, and answers the chain as it then is. */
function saveChain(
  platform: Platform,
  id: string,
  settingsAfter: (trx: Db, editable: Editable<StoredChain>, before?: StoredChain) => Promise<ChainSettings>,
): Promise<Chain> {
  return exclusively(platform.db, OUTBOX_LOCK, async (trx) => {
    const reachOf = await readReach(trx, platform);
    const editable = editableOf(reachOf);
    const before = (await listChains(trx)).find((chain) => chain.id === id);
    const settings = await settingsAfter(trx, editable, before);
    checkSteps(settings.steps, before?.steps ?? [], reachOf);

    const row = { id, savedAt: timestamp(), data: toJson(settings) };
    await trx
      .insertInto('escalation_chains')
      .values(row)
      .onConflict(overwrite(['id'], row))
      .execute();
    const after = { ...settings, id, savedAt: row.savedAt };
    await recordEdit(trx, editable, before, after);
    const [chain] = await described(trx, reachOf, [after]);
    return chain ?? noSuchChain();
  });
}

/** If the id is taken, the request is a retry, and changes nothing. */
export function addChain(platform: Platform, request: NewChain, id: string): Promise<Chain> {
  const { name, lowestLevel = 'severe', steps } = request;
  return saveChain(platform, id, async (_trx, _editable, earlier) =>
    earlier ? settingsOf(earlier) : { name, ...filterOf(request), lowestLevel, steps },
  );
}

export function changeChain(platform: Platform, id: string, sent: ChainChanges): Promise<Chain> {
  return saveChain(platform, id, async (trx, editable, before = noSuchChain()) => ({
    ...settingsOf(before),
    ...(await changesToApply(trx, editable, before, sent)),
  }));
}

export function deleteChain(platform: Platform, id: string): Promise<void> {
  return exclusively(platform.db, OUTBOX_LOCK, async (trx) => {
    const chain = (await listChains(trx)).find((each) => each.id === id) ?? noSuchChain();
    await trx.deleteFrom('escalation_chains').where('id', '=', id).execute();
    await recordEdit(trx, editableOf(await readReach(trx, platform)), chain, undefined);
  });
}

function noSuchChain(): never {
  throw new Refusal('not-found', 'There is no such escalation chain. Someone may have deleted it.');
}

/** Someone who has left since they were chosen doesn't stop other changes from being saved. */
function checkSteps(steps: Step[], earlier: Step[], reachOf: ReachOf): void {
  const addressees = steps.map(addresseeOf);
  const kept = new Set(earlier.map(addresseeOf));
  for (const [index, step] of steps.entries()) {
    const { name, problem, isUnfit } = reachOf(step);
    const field = `steps.${index}.id`;
    if (addressees.indexOf(addresseeOf(step)) < index) refuseField(field, `${name} is in the chain already`);
    if (isUnfit && !kept.has(addresseeOf(step))) refuseField(field, `cannot be told. ${problem}`);
  }
}
