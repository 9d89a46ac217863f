import type { z } from 'zod';
import type { Page } from '#shared/api/replies.ts';
import type { Fields } from '#shared/fields.ts';
import type { Caller } from '../http/caller.ts';
import type { Access } from '../http/server-type.ts';

export type Document = Fields & { id: string };

/** A document passes if, for every name, it has one of the values. */
export type Filters = Readonly<Record<string, readonly string[] | undefined>>;

export interface ListQuery {
  filters: Filters;
  limit: number;
  offset: number;
}

export interface UpsertCounts {
  added: number;
  /** Documents that were there and differed. */
  updated: number;
}

/** What the document API needs in order to serve a collection. */
export interface Collection {
  name: string;
  /** The fields that may be written, all optional. Unknown ones are kept. */
  fields: z.ZodObject;
  /** The names that filter a list, each with the values that it takes. */
  filters: Record<string, z.ZodType<string>>;
  list(query: ListQuery, caller: Caller): Promise<Page<Document>>;
  find(id: string, caller: Caller): Promise<Document | undefined>;
  /** A collection without them is read-only. */
  writes?: CollectionWrites;
}

export interface CollectionWrites {
  access: Access;
  /** Answers undefined if the id is taken. */
  create?(document: Document, caller: Caller): Promise<Document | undefined>;
  /** Answers undefined if there is no such document. `retryKey` is the same when a request is repeated. */
  update(id: string, changes: Fields, caller: Caller, retryKey?: string): Promise<Document | undefined>;
  /** Answers whether there was such a document. */
  remove?(id: string, caller: Caller): Promise<boolean>;
  /** All or none. The given fields are laid over those of a document with the same id. */
  upsert?(documents: Document[], caller: Caller): Promise<UpsertCounts>;
}
