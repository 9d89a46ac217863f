import type { Alert, Briefing, BriefingSubject, BulkEdit } from '#shared/api/alerts.ts';
import type { AddedExclusion, Excluded, Exclusion, ExclusionChoice } from '#shared/api/exclusions.ts';
import type { SpreadsheetImport, SpreadsheetOptions } from '#shared/api/imports.ts';
import type { Place } from '#shared/api/places.ts';
import type { AskedProduct, ProductAnswers } from '#shared/api/product-answers.ts';
import type { Page } from '#shared/api/replies.ts';
import type { Versioned } from '#shared/api/versions.ts';
import type { Watch } from '#shared/api/watches.ts';
import type { Fields } from '#shared/fields.ts';
import type { WatchCollection } from '#shared/watches/kinds.ts';
import { addressOf, at, documentPath, get, post, type Query, request, unlessGone } from './request.ts';

export type StoredWatch = Versioned<Fields & { id: string }>;

export type WatchFilters = { q?: string; catalogueEntries?: 'none' };

const LARGEST_PAGE = 1000;

function watches<Name extends WatchCollection>(
  collection: Name,
  query: WatchFilters & { limit: number; offset?: number },
): Promise<Page<Versioned<Watch<Name>>>> {
  return get(`/collections/${collection}`, query);
}

async function allWatches<Name extends WatchCollection>(
  collection: Name,
  q?: string,
): Promise<Versioned<Watch<Name>>[]> {
  const all: Versioned<Watch<Name>>[] = [];
  for (;;) {
    const { items } = await watches(collection, { q, limit: LARGEST_PAGE, offset: all.length });
    all.push(...items);
    if (items.length < LARGEST_PAGE) return all;
  }
}

export const watchlistApi = {
  watches,
  allWatches,
  addWatch: (collection: WatchCollection, body: Fields, key: string): Promise<StoredWatch> =>
    post(`/collections/${collection}`, body, { key }),
  changeWatch: (collection: WatchCollection, id: string, body: Fields): Promise<StoredWatch> =>
    request('PATCH', documentPath(collection, id), { body }),
  deleteWatch: (collection: WatchCollection, id: string): Promise<void> =>
    request('DELETE', documentPath(collection, id)).catch(unlessGone),
  importWatches: (
    collection: WatchCollection,
    body: Blob,
    query: SpreadsheetOptions & { dryRun?: 1 },
  ): Promise<SpreadsheetImport> => post(`/import/${collection}`, body, { query }),
  previewProducts: (products: AskedProduct[]): Promise<ProductAnswers> =>
    post('/products/preview', { products }),
  watchExportAddress: (collection: WatchCollection): string => addressOf(`/export/${collection}`),
  places: (q: string): Promise<Page<Place>> => get('/places', { q }),

  changeAlerts: (body: BulkEdit, key?: string): Promise<Page<Alert>> => post('/alerts/bulk', body, { key }),
  draftAdvisory: (id: string, seen?: string): Promise<Alert> =>
    post(at`/alerts/${id}/advisory`, undefined, { query: { seen } }),
  briefing: (subject: BriefingSubject): Promise<Briefing> => get('/write-about', subject),
  exclusionChoices: (alertId: string): Promise<Page<ExclusionChoice>> =>
    get(at`/alerts/${alertId}/exclusions`),
  exclude: (alertId: string, body: Excluded): Promise<AddedExclusion> =>
    post(at`/alerts/${alertId}/exclusions`, body),
  exclusions: (query: Query): Promise<Page<Exclusion>> => get('/exclusions', query),
  removeExclusion: (id: string): Promise<void> => request('DELETE', at`/exclusions/${id}`).catch(unlessGone),
  alertAssignees: (): Promise<Page<string>> => get('/alerts/assignees'),
};
