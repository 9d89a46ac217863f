import type { ColumnBuilderCallback } from 'kysely';

export const required: ColumnBuilderCallback = (column) => column.notNull();

export const key: ColumnBuilderCallback = (column) => column.notNull().primaryKey();

/** The row goes when the one that it refers to goes. */
export function ownedBy(reference: string): ColumnBuilderCallback {
  return (column) => column.notNull().references(reference).onDelete('cascade');
}

/** The same, for a row that may have no owner. */
export function ownedByAny(reference: string): ColumnBuilderCallback {
  return (column) => column.references(reference).onDelete('cascade');
}
