import type { Alert, BulkEdit } from '#shared/api/alerts.ts';
import type { Page } from '#shared/api/replies.ts';
import { documentPath, type Query, request } from './request.ts';

export const alertsApi = {
  alerts: (query: Query): Promise<Page<Alert>> => request('GET', '/collections/alerts', { query }),
  alert: (id: string): Promise<Alert> => request('GET', documentPath('alerts', id)),
  changeAlerts: (body: BulkEdit, key?: string): Promise<Page<Alert>> =>
    request('POST', '/alerts/bulk', { body, key }),
  draftAdvisory: (id: string): Promise<Alert> =>
    request('POST', `/alerts/${encodeURIComponent(id)}/advisory`),
  alertAssignees: (): Promise<Page<string>> => request('GET', '/alerts/assignees'),
};
