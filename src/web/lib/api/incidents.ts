import type { Incident, IncidentEdit, RollCallEdit } from '#shared/api/incidents.ts';
import type { Page } from '#shared/api/replies.ts';
import { at, get, post, type Query } from './request.ts';

export const incidentsApi = {
  incidents: (query: Query): Promise<Page<Incident>> => get('/incidents', query),
  incident: (id: string): Promise<Incident> => get(at`/incidents/${id}`),
  changeIncidents: (body: IncidentEdit, key?: string): Promise<Page<Incident>> =>
    post('/incidents/bulk', body, { key }),
  answerRollCall: (id: string, body: RollCallEdit, key: string): Promise<Incident> =>
    post(at`/incidents/${id}/roll-call`, body, { key }),
};
