import type { Alert, BulkEdit } from '#shared/api/alerts.ts';
import type { AddedExclusion, Excluded, Exclusion, ExclusionChoice } from '#shared/api/exclusions.ts';
import type { Page } from '#shared/api/replies.ts';
import { documentPath, type Query, request, unlessGone } from './request.ts';

export const alertsApi = {
  alerts: (query: Query): Promise<Page<Alert>> => request('GET', '/collections/alerts', { query }),
  alert: (id: string): Promise<Alert> => request('GET', documentPath('alerts', id)),
  changeAlerts: (body: BulkEdit, key?: string): Promise<Page<Alert>> =>
    request('POST', '/alerts/bulk', { body, key }),
  draftAdvisory: (id: string): Promise<Alert> =>
    request('POST', `/alerts/${encodeURIComponent(id)}/advisory`),
  exclusionChoices: (alertId: string): Promise<Page<ExclusionChoice>> =>
    request('GET', `/alerts/${encodeURIComponent(alertId)}/exclusions`),
  exclude: (alertId: string, body: Excluded): Promise<AddedExclusion> =>
    request('POST', `/alerts/${encodeURIComponent(alertId)}/exclusions`, { body }),
  exclusions: (query: Query): Promise<Page<Exclusion>> => request('GET', '/exclusions', { query }),
  removeExclusion: (id: string): Promise<void> =>
    request('DELETE', `/exclusions/${encodeURIComponent(id)}`).catch(unlessGone),
  alertAssignees: (): Promise<Page<string>> => request('GET', '/alerts/assignees'),
};
