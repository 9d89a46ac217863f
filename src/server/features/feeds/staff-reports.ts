import type { FastifyRequest } from 'fastify';
import { type Document, noSuchDocument } from '#server/platform/documents/collection.ts';
import { byId, callerOf, newIdOf, retryHeaders, type Server } from '#server/platform/http/route.ts';
import type { Portal } from '#server/platform/portal.ts';
import { Refusal } from '#server/platform/refusal.ts';
import { eventReport, type ReportChanges, reportChanges } from '#shared/api/feeds.ts';
import { basedOn } from '#shared/api/versions.ts';
import { isStaffReport, STAFF_REPORT } from '#shared/feeds/events.ts';
import { EVENTS } from '#shared/feeds/kinds.ts';
import type { Fields } from '#shared/fields.ts';
import { titleCase } from '#shared/text.ts';
import { changeItem, mergedReport, readItem, removeItem } from './edits.ts';

const tags = [EVENTS];

/** The one write to a feed that is open to every user. */
export function addStaffReportRoutes(server: Server, portal: Portal): void {
  server.post('/api/events/reports', {
    schema: { summary: 'Report an event', tags, headers: retryHeaders, body: eventReport },
    async handler(request, reply) {
      const caller = callerOf(request);
      const id = newIdOf(request);
      const event = { ...withSeverity(inUtc(request.body)), source: STAFF_REPORT, reportedBy: caller.email };
      const added = await changeItem(portal, caller, EVENTS, id, (_, stored) => (stored ? undefined : event));
      return added ? reply.code(201).send(added) : readItem(portal.db, caller, EVENTS, id);
    },
  });

  async function correct(request: FastifyRequest, id: string, sent: ReportChanges): Promise<Document> {
    const corrected = await changeItem(portal, callerOf(request), EVENTS, id, async (trx, stored) => {
      const changes = await mergedReport(trx, requireReport(stored, id), inUtc(sent));
      return Object.keys(changes).length > 0
        ? { ...withSeverity(changes), correctedBy: callerOf(request).email }
        : {};
    });
    return corrected ?? noSuchDocument(EVENTS, id);
  }
  server.put('/api/events/reports/:id', {
    schema: { summary: 'Correct a reported event', tags, params: byId, body: eventReport.extend(basedOn) },
    handler: (request) => correct(request, request.params.id, request.body),
  });
  server.patch('/api/events/reports/:id', {
    schema: { summary: 'Correct some fields of a reported event', tags, params: byId, body: reportChanges },
    handler: (request) => correct(request, request.params.id, request.body),
  });

  server.delete('/api/events/reports/:id', {
    schema: { summary: 'Withdraw a reported event', tags, params: byId },
    async handler(request, reply) {
      const { id } = request.params;
      const caller = callerOf(request);
      const wasThere = await removeItem(portal, caller, EVENTS, id, (stored) => {
        if (requireReport(stored, id).reportedBy === caller.email || caller.role === 'admin') return;
        throw new Refusal('forbidden', 'Only its reporter or an admin may withdraw a report.');
      });
      return wasThere ? reply.code(204).send() : noSuchDocument(EVENTS, id);
    },
  });
}

function inUtc(report: ReportChanges): Fields {
  return { ...report, ...(report.event_date && { event_date: new Date(report.event_date).toISOString() }) };
}

function withSeverity(fields: Fields): Fields {
  return typeof fields.level === 'string' ? { ...fields, severity: titleCase(fields.level) } : fields;
}

function requireReport(event: Document | undefined, id: string): Document {
  if (!event) noSuchDocument(EVENTS, id);
  if (!isStaffReport(event))
    throw new Refusal('forbidden', 'That event comes from a source, not from staff.');
  return event;
}
