import type { FeedItem, ReportChanges, StaffReport } from '#shared/api/feeds.ts';
import type { Versioned } from '#shared/api/versions.ts';
import { request, unlessGone } from './request.ts';

type Report = Versioned<FeedItem<'scraped_events'>>;

const reportPath = (id: string): string => `/events/reports/${encodeURIComponent(id)}`;

export const eventsApi = {
  reportEvent: (body: StaffReport, key: string): Promise<Report> =>
    request('POST', '/events/reports', { body, key }),
  correctReport: (id: string, body: ReportChanges): Promise<Report> =>
    request('PATCH', reportPath(id), { body }),
  withdrawReport: (id: string): Promise<void> => request('DELETE', reportPath(id)).catch(unlessGone),
};
