import { inSlices } from '#server/platform/pacing.ts';
import { ownDomain } from '#shared/companies/own-domain.ts';
import type { Fields } from '#shared/fields.ts';
import { otherNamesOf } from '#shared/watches/fields.ts';
import { nameKey, supplierKey } from '../../stored-form.ts';
import type { Draft } from '../layouts/layout.ts';
import {
  addedUnlessTold,
  byName,
  endsOf,
  gatherBy,
  hasMistypedName,
  type Identity,
  joinGroups,
  rowName,
} from './identity.ts';
import { groupBy, type Likeness, type Stored } from './pairing.ts';

/** Of rows with one company name, this many can be told apart. */
const MOST_SPELLINGS = 25;

const byCompany: Likeness['keysOf'] = (supplier) => [supplierKey(supplier)];
const byDomain: Likeness['keysOf'] = ({ name, domain }) =>
  typeof domain === 'string' && ownDomain({ name: String(name), domain }) ? [domain] : [];

/**
 * For two suppliers with one company name. "Acme", "Acme Ltd" and "ACME Limited" are one, since the shorter is the
 * longer with letters left out. "Acme GmbH" and "Acme Inc" are two, unless they have one domain.
 */
function isOneCompany(one: Fields, other: Fields): boolean {
  if (one.domain && other.domain) return one.domain === other.domain;
  const [short = [], long = []] = [one, other]
    .map(({ name }): string[] => nameKey(name).match(/[\p{L}\p{N}]/gu) ?? [])
    .sort((these, those) => these.length - those.length);
  return long.reduce((found, letter) => found + Number(letter === short[found]), 0) === short.length;
}

/** Rows with one company name, by company. The fullest are placed first, so the rows' order makes no difference. */
function companiesAmong(namesakes: Draft[]): Draft[][] {
  const ordered = namesakes.toSorted(
    ({ fields: one }, { fields: other }) =>
      Number(!one.domain) - Number(!other.domain) ||
      String(other.name).length - String(one.name).length ||
      (String(one.name) < String(other.name) ? -1 : 1),
  );
  const companies = new Map<Draft, Draft>();
  const fullest: Draft[] = [];
  for (const draft of ordered) {
    const [alike, ...more] = fullest.filter(({ fields }) => isOneCompany(fields, draft.fields));
    const company = alike && more.length === 0 ? alike : draft;
    companies.set(draft, company);
    if (company === draft && fullest.length < MOST_SPELLINGS) fullest.push(draft);
  }
  const rows = new Map<Draft | undefined, Draft[]>([...companies.values()].map((company) => [company, []]));
  for (const draft of namesakes) rows.get(companies.get(draft))?.push(draft);
  return [...rows.values()];
}

function warnOf(draft: Draft, other: Draft | undefined, finding: string): void {
  if (other && other !== draft)
    draft.warning ??= `${rowName(other.at, draft.at)}, "${other.fields.name}", ${finding}`;
}

/** Spellings of one company become one row. Those that are stored as two watches stay two. */
async function joinSpellings(drafts: Draft[], stored: Stored[]): Promise<Draft[][]> {
  const known = new Set<string>();
  for await (const { id, name } of inSlices(stored)) known.add(id).add(nameKey(name));
  const isStored = ({ cells, fields }: Draft): boolean =>
    known.has(cells.id ?? '') || known.has(nameKey(fields.name));
  const groups: Draft[][] = [];
  const byKey = await groupBy(drafts, ({ fields }) => byCompany(fields));
  for await (const namesakes of inSlices(byKey.values())) {
    const companies = companiesAmong(namesakes);
    for (const rows of companies) {
      const [lead = rows[0], ...apart] = rows.filter(isStored);
      if (!lead) continue;
      const spellings = rows.filter((row) => row !== lead && !isStored(row));
      warnOf(lead, spellings[0], 'is the same supplier. They make one watch.');
      if (!isStored(lead) && rows !== companies[0])
        warnOf(lead, companies[0]?.[0], 'has nearly the same name. Both are watched.');
      groups.push([lead, ...spellings]);
      for (const row of apart) groups.push([row]);
    }
  }
  return groups;
}

export const supplierIdentity: Identity = {
  namedBy: ['name'],
  async gather({ drafts: rows }, stored) {
    const named = await gatherBy(rows, stored, ['name'], ({ fields }) => nameKey(fields.name));
    const { drafts, faults } = await joinGroups(await joinSpellings(named.drafts, stored), ['name']);
    const sharing = await groupBy(drafts, ({ fields }) => byDomain(fields));
    for await (const [first, ...others] of inSlices(sharing.values())) {
      for (const other of others) warnOf(other, first, 'has the same domain. Both are watched.');
    }
    return { drafts, faults: [...named.faults, ...faults] };
  },
  likenesses: [
    { keysOf: ({ name, domain }) => [`${nameKey(name)}\n${domain ?? ''}`], takesFirst: true },
    { keysOf: byName },
    { keysOf: byCompany, holds: ({ fields }, stored) => isOneCompany(fields, stored), takesFirst: true },
    { keysOf: byDomain, holds: hasMistypedName, renames: true, warns: true },
    { keysOf: byDomain, doubt: addedUnlessTold('It has the same domain, and another name.') },
    { keysOf: byCompany, doubt: addedUnlessTold('It has the same name, with another legal form or domain.') },
    {
      keysOf: (supplier) => [supplier.name, ...otherNamesOf(supplier)].map(nameKey),
      doubt: addedUnlessTold('They have a name in common.'),
    },
    {
      keysOf: ({ name }) => endsOf(name),
      holds: hasMistypedName,
      doubt: addedUnlessTold('It has nearly the same name.'),
    },
  ],
};
