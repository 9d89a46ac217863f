import type { Cell } from '#server/platform/csv.ts';
import type { Watch } from '#shared/api/watches.ts';
import type { Fields } from '#shared/fields.ts';
import { fold } from '#shared/text.ts';
import type { WatchCollection } from '#shared/watchlist.ts';
import type { Gazetteer } from '../../places/index.ts';
import type { Calendar } from '../cells/days.ts';
import type { DecimalMark } from '../cells/numbers.ts';

export interface Column {
  /** Its heading in exports and previews. */
  label: string;
  /** The headings that mean it, separated by commas. Where a file has several of them, the earliest here wins. */
  headings: string;
  required?: boolean;
  /** Read, but never exported. */
  importOnly?: boolean;
}

/** A row's cells by field. A blank cell is absent. */
export type Cells = Partial<Record<string, string>>;

/** What the file as a whole says about how its cells are to be read. */
export interface Conventions extends Calendar {
  decimalMark: DecimalMark | undefined;
  headings: Cells;
  gazetteer: Gazetteer;
}

/** What a row says about a watch. It has no field for a blank cell, so that the stored value stays. */
export interface Draft {
  row: number;
  fields: Fields;
  cells: Cells;
  /** The city that was looked up for it. */
  city?: string;
  /** True when rows that may belong to it could not be read. */
  isPartial?: boolean;
}

/** How one collection lies in a spreadsheet. */
export interface Layout<Name extends WatchCollection> {
  columns: Record<string, Column>;
  /** The fields that name a watch, whatever their case and accents. */
  namedBy: string[];
  /** Throws a refusal that names the cause. */
  read(cells: Cells, conventions: Conventions): Pick<Draft, 'fields' | 'city'>;
  /** One row for most watches, and one a leg for a trip. */
  write(watch: Watch<Name>): Record<string, Cell>[];
  /** Joins the rows that make one watch. `failed` are the rows that could not be read. */
  gather?(drafts: Draft[], failed: Cells[]): Draft[];
  /** Which of the watches of that name is meant, where the name alone doesn't say. */
  choose?(fields: Fields, namesakes: Watch<Name>[]): Watch<Name> | undefined;
  /** The fields to lay over a stored watch, where they are not simply the draft's. */
  revise?(draft: Draft, before: Watch<Name>): Fields;
}

export function nameKey(name: unknown): string {
  return fold(String(name ?? ''))
    .replace(/[‘’]/g, "'")
    .replace(/[–—]/g, '-')
    .replace(/\s+/g, ' ');
}

export function withoutBlanks(fields: Fields): Fields {
  return Object.fromEntries(Object.entries(fields).filter(([, value]) => value !== undefined));
}
