import type { Page } from '#shared/api/replies.ts';
import type {
  CurrentTripBrief,
  TripIssue,
  TripIssueHead,
  TripIssueRequest,
} from '#shared/api/trip-briefs.ts';
import { at, get, post, type Range, request, unlessGone } from './request.ts';

/** Not part of `api`, so that only these screens load it. */
export const tripBriefsApi = {
  current: (tripId: string): Promise<CurrentTripBrief> => get(at`/trips/${tripId}/brief`),
  issue: (tripId: string, approval: TripIssueRequest, key: string): Promise<TripIssueHead> =>
    post(at`/trips/${tripId}/brief`, approval, { key }),
  list: (range: Range, tripId?: string): Promise<Page<TripIssueHead>> =>
    get('/trip-briefs', { ...range, tripId }),
  issued: (id: string): Promise<TripIssue> => get(at`/trip-briefs/${id}`),
  remove: (id: string): Promise<void> => request('DELETE', at`/trip-briefs/${id}`).catch(unlessGone),
};
