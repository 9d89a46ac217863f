import type { Cell } from '#server/platform/csv.ts';
import type { Gazetteer } from '#server/platform/places/gazetteer.ts';
import type { Watch } from '#shared/api/watches.ts';
import type { Fields } from '#shared/fields.ts';
import type { Column, WatchCollection } from '#shared/watches/kinds.ts';
import type { Calendar } from '../cells/days.ts';
import type { DecimalMark } from '../cells/numbers.ts';

/** A row's cells by field. A blank cell is absent. */
export type Cells = Partial<Record<string, string>>;

/** What the file as a whole says about how its cells are to be read. */
export interface Conventions extends Calendar {
  decimalMark: DecimalMark | undefined;
  headings: Cells;
  gazetteer: Gazetteer;
}

/** Where a row stands in the file. */
export interface Origin {
  sheet: string | undefined;
  /** The sheet's place in its workbook, from 1. */
  sheetNumber: number;
  row: number;
}

/** What a row says about a watch. It has no field for a blank cell, so that the stored value stays. */
export interface Reading {
  fields: Fields;
  /** The city that was looked up for it. */
  city?: string;
  warning?: string;
}

/** A row, or the several rows that make one watch. Its other columns are in `fields.extra`. */
export interface Draft extends Reading {
  at: Origin;
  cells: Cells;
  /** True when rows that may belong to it could not be read. */
  isPartial?: boolean;
  /** How many more rows said the same. */
  repeats?: number;
}

export type Layout<Name extends WatchCollection> = Conversion<Name> & { columns: Record<string, Column> };

/** How rows become watches of one kind, and back. */
export interface Conversion<Name extends WatchCollection> {
  /** A sheet with none of these is a table of something else. */
  tellingFields?: string[];
  /** Throws a refusal that names the cause. */
  read(cells: Cells, conventions: Conventions): Reading;
  /** One row for most watches, and one a leg for a trip. */
  write(watch: Watch<Name>): Record<string, Cell>[];
}

export function withoutBlanks(fields: Fields): Fields {
  return Object.fromEntries(Object.entries(fields).filter(([, value]) => value !== undefined));
}
