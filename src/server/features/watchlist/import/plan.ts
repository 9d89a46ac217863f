import { isDeepStrictEqual } from 'node:util';
import { documentJson } from '#server/platform/documents/collection.ts';
import { randomId } from '#server/platform/ids.ts';
import { inSlices } from '#server/platform/pacing.ts';
import { loadGazetteer } from '#server/platform/places/gazetteer.ts';
import { Refusal } from '#server/platform/refusal.ts';
import type { SpreadsheetOptions } from '#shared/api/imports.ts';
import type { AnyWatch } from '#shared/api/watches.ts';
import type { Fields } from '#shared/fields.ts';
import { DECISIONS, type Decision } from '#shared/spreadsheets.ts';
import { extraOf, otherNamesOf, takesExtra } from '#shared/watches/fields.ts';
import type { WatchCollection } from '#shared/watches/kinds.ts';
import { checkWatch } from '../stored-form.ts';
import type { Identity } from './identity/identity.ts';
import { plainIdentity, productIdentity } from './identity/named-watches.ts';
import { type Pair, pairUp, type Question, type Stored } from './identity/pairing.ts';
import { siteIdentity } from './identity/sites.ts';
import { supplierIdentity } from './identity/suppliers.ts';
import { tripIdentity } from './identity/trips.ts';
import type { Draft, Origin } from './layouts/layout.ts';
import { lenientValues, unreadWarnings, withoutMovedColumns } from './lenient-columns.ts';
import { revisedExtra } from './other-columns.ts';
import { type Fault, faultOf, type Table } from './read-table.ts';
import { describeWatch } from './shown-watch.ts';

/** The end of a new watch's id counts the rows, in hexadecimal. */
const ID_DIGITS = 5;

const IDENTITIES: Partial<Record<WatchCollection, Identity>> = {
  sites: siteIdentity,
  trips: tripIdentity,
  suppliers: supplierIdentity,
  products: productIdentity,
};

export interface Step {
  at: Origin;
  outcome: 'added' | 'updated' | 'unchanged';
  after: AnyWatch;
  before: Stored | undefined;
  /** The stored watches that become part of this one, and are deleted. */
  absorbed: Stored[];
  repeats: number;
  warnings: string[];
}

export interface Plan {
  steps: Step[];
  faults: Fault[];
  questions: Decided[];
}

/** What the rows would do to the stored watches. A preview and an import share it, so they agree. */
export async function planImport(
  collection: WatchCollection,
  table: Table,
  stored: Stored[],
  options: SpreadsheetOptions,
): Promise<Plan> {
  const identity = IDENTITIES[collection] ?? plainIdentity(collection);
  const { drafts, faults } = await identity.gather(table, stored);
  const pairing = await pairUp(drafts, stored, identity.likenesses, await loadGazetteer());
  const absorbed = await identity.absorbed?.(pairing);
  const plan: Plan = {
    steps: [],
    faults: [...table.faults, ...faults],
    questions: decide(pairing.questions, options),
  };
  const asked = new Map(plan.questions.map((question) => [question.draft, question]));

  // Random ids would each touch another page of their index, and a long import would write gigabytes.
  const idStart = randomId().slice(0, -ID_DIGITS);
  for await (const [index, draft] of inSlices(drafts.entries())) {
    const newId = idStart + index.toString(16).padStart(ID_DIGITS, '0');
    const question = asked.get(draft);
    if (question?.decision === 'skip' && question.answered) continue;
    try {
      const doubt = question?.answered === false ? doubtOf(collection, question) : undefined;
      if (question?.decision === 'skip')
        throw new Refusal('invalid', `${doubt} Say whether the row updates that one or is new.`);
      const pair = question?.chosen ? { before: question.chosen, renames: true } : pairing.pairs.get(draft);
      const step = stepOf(collection, identity, draft, pair, absorbed?.get(draft) ?? [], newId);
      if (doubt) step.warnings.push(`${doubt} The row is added beside it.`);
      plan.steps.push(step);
    } catch (error) {
      plan.faults.push(faultOf(draft.at, error));
    }
  }
  return plan;
}

function doubtOf(collection: WatchCollection, { candidates, reason }: Decided): string {
  const named = candidates.slice(0, 3).map((watch) => describeWatch(collection, watch));
  return `This may be ${named.join(' or ')}, which is already watched. ${reason}`;
}

function stepOf(
  collection: WatchCollection,
  { namedBy, revise }: Identity,
  draft: Draft,
  pair: Pair | undefined,
  absorbed: Stored[],
  newId: string,
): Step {
  const { at, repeats = 0, warning } = draft;
  const before = pair?.before;
  const fields = { ...(revise?.(draft, before) ?? draft.fields) };
  const warnings = warning ? [warning] : [];

  if (pair && !pair.renames) for (const field of namedBy) delete fields[field];
  // What people typed into an absorbed watch, such as how to reach the traveller, is kept.
  const base: Fields = Object.assign({}, ...absorbed, before);
  if (absorbed.some(({ extra }) => extra) && takesExtra(base))
    base.extra = Object.assign({}, ...absorbed.map(extraOf), base.extra);
  // A product's other names may be a script's own value, which reads the same. So may an owner or a tier.
  if (isDeepStrictEqual(fields.otherNames, otherNamesOf(base))) delete fields.otherNames;
  for (const [field, value] of Object.entries(lenientValues(collection, base)))
    if (fields[field] === value) delete fields[field];
  if (base.extra) base.extra = withoutMovedColumns(collection, base, fields);
  if (fields.extra && takesExtra(base)) {
    fields.extra = revisedExtra(base, extraOf(fields));
  } else if (fields.extra) {
    delete fields.extra;
    warnings.push('Its other columns are not kept, since a script has stored a value of its own as "extra".');
  }

  const after = checkWatch(collection, { ...base, ...fields, id: before?.id ?? newId });
  // Refuses a watch that is too large now, and not halfway through the import.
  if (fields.extra) documentJson(after.watch);
  const isSame = absorbed.length === 0 && isDeepStrictEqual(after.watch, before);
  if (!isSame) warnings.push(...unreadWarnings(collection, draft));
  if (pair?.warns && !isSame) warnings.push(`It updates ${describeWatch(collection, pair.before)}.`);
  for (const part of absorbed) warnings.push(`${describeWatch(collection, part)} becomes part of this trip.`);
  const outcome = !before ? 'added' : isSame ? 'unchanged' : 'updated';
  return { at, outcome, after, before, absorbed, repeats, warnings };
}

export interface Decided extends Question {
  draft: Draft;
  /** '7' for a text's row 7, and '2.7' for row 7 of a workbook's second sheet. */
  key: string;
  decision: Decision;
  /** The candidate that is updated. */
  chosen: Stored | undefined;
  answered: boolean;
}

/** An answer that no longer fits, as when its watch has been deleted since the preview, counts as none. */
function decide(questions: Map<Draft, Question>, options: SpreadsheetOptions): Decided[] {
  const answers = new Map(options.answer?.map(readAnswer));
  const updated = new Set<Stored>();
  return [...questions].map(([draft, question]) => {
    const { sheet, sheetNumber, row } = draft.at;
    const key = sheet === undefined ? `${row}` : `${sheetNumber}.${row}`;
    const { decision = options.unanswered, id } = answers.get(key) ?? {};
    const meant = question.candidates.filter((watch) => id === undefined || watch.id === id);
    const chosen =
      decision === 'update' && meant.length === 1 ? meant.find((watch) => !updated.has(watch)) : undefined;
    if (chosen) updated.add(chosen);
    const given = decision === 'update' && !chosen ? undefined : decision;
    return {
      ...question,
      draft,
      key,
      decision: given ?? question.unanswered,
      chosen,
      answered: given !== undefined,
    };
  });
}

function readAnswer(answer: string): [key: string, { decision?: Decision; id?: string }] {
  const [, key, word, id] = /^([\d.]+)=(\w+)(?::(.+))?$/s.exec(answer) ?? [];
  const decision = DECISIONS.find((each) => each === word);
  if (key && decision) return [key, { decision, id }];
  throw new Refusal('invalid', `answer: "${answer}" is not like 7=add, 7=skip or 7=update`);
}
