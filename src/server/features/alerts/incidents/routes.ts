import { z } from 'zod';
import { atOneMoment, type Db } from '#server/platform/db.ts';
import { paging } from '#server/platform/documents/schemas.ts';
import type { Server } from '#server/platform/http/route.ts';
import { byId, callerOf, INTERNAL, retryHeaders, retryKeyOf } from '#server/platform/http/route.ts';
import { Refusal } from '#server/platform/refusal.ts';
import {
  eventConcerns,
  incident,
  incidentEdit,
  incidentFilters,
  mapConcerns,
  rollCallEdit,
} from '#shared/api/incidents.ts';
import { pageOf, wholePage } from '#shared/api/replies.ts';
import { WATCHLIST_TLP } from '../../watchlist/index.ts';
import { answerRollCall, changeIncidents } from './change.ts';
import { findIncident } from './find.ts';
import { concernsOfEvent, concernsOfMap } from './home.ts';
import { listIncidents } from './list.ts';

const config = { tokens: WATCHLIST_TLP };

export function addIncidentRoutes(server: Server, db: Db): void {
  server.get('/api/incidents', {
    config,
    schema: {
      summary: 'The alerts of each event, story, victim or vulnerability together, most urgent first',
      querystring: z.strictObject({ ...incidentFilters.shape, ...paging.shape }),
      response: { 200: pageOf(incident) },
    },
    handler: (request) => atOneMoment(db, (now) => listIncidents(now, callerOf(request), request.query)),
  });

  server.get('/api/incidents/:id', {
    config,
    schema: {
      summary: 'An incident, by its id, a former one, or that of one of its alerts',
      params: byId,
      response: { 200: incident },
    },
    async handler(request) {
      const found = await atOneMoment(db, (now) => findIncident(now, callerOf(request), request.params.id));
      if (!found)
        throw new Refusal('not-found', 'There is no such incident. Its watch may have been deleted.');
      return found;
    },
  });

  server.get('/api/map/concerns', {
    schema: {
      summary: 'The events that concern us, and the incident to look at first',
      tags: INTERNAL,
      response: { 200: mapConcerns },
    },
    handler: (request) => atOneMoment(db, (now) => concernsOfMap(now, callerOf(request))),
  });

  server.get('/api/map/concerns/:id', {
    schema: {
      summary: 'Whom an event concerns',
      tags: INTERNAL,
      params: byId,
      response: { 200: eventConcerns },
    },
    handler: (request) =>
      atOneMoment(db, (now) => concernsOfEvent(now, callerOf(request), request.params.id)),
  });

  server.post('/api/incidents/bulk', {
    schema: {
      summary: 'Acknowledge or change up to 200 incidents alike. Answers those that it changed',
      tags: INTERNAL,
      headers: retryHeaders,
      body: incidentEdit,
      response: { 200: pageOf(incident) },
    },
    async handler(request) {
      const [caller, retryKey] = [callerOf(request), retryKeyOf(request)];
      return wholePage(await changeIncidents(db, request.body, { caller, retryKey }));
    },
  });

  server.post('/api/incidents/:id/roll-call', {
    schema: {
      summary: 'Record that a site or a traveller is safe, affected or not reached',
      tags: INTERNAL,
      params: byId,
      headers: retryHeaders,
      body: rollCallEdit,
      response: { 200: incident },
    },
    handler(request) {
      const [caller, retryKey] = [callerOf(request), retryKeyOf(request)];
      return answerRollCall(db, request.params.id, request.body, { caller, retryKey });
    },
  });
}
