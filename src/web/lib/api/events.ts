import type { FeedItem, StaffReport } from '#shared/api/feeds.ts';
import { request } from './request.ts';

type Event = FeedItem<'scraped_events'>;

const reportPath = (id: string): string => `/events/reports/${encodeURIComponent(id)}`;

export const eventsApi = {
  reportEvent: (body: StaffReport): Promise<Event> => request('POST', '/events/reports', { body }),
  correctReport: (id: string, body: StaffReport): Promise<Event> => request('PUT', reportPath(id), { body }),
  withdrawReport: (id: string): Promise<void> => request('DELETE', reportPath(id)),
};
