import { z } from 'zod';
import { exclusively } from '#server/platform/database/engine-of.ts';
import { callerOf } from '#server/platform/http/caller.ts';
import type { Server } from '#server/platform/http/server-type.ts';
import { randomId } from '#server/platform/ids.ts';
import { Refusal } from '#server/platform/refusal.ts';
import { eventReport, type StaffReport } from '#shared/api/feeds.ts';
import { isStaffReport, STAFF_REPORT } from '#shared/feeds/staff-report.ts';
import type { Fields } from '#shared/fields.ts';
import { titleCase } from '#shared/text.ts';
import { type Document, noSuchDocument } from '../collections/index.ts';
import { changeItem } from './push.ts';
import { deleteItem, type Feeds, findItem } from './store.ts';

const EVENTS = 'scraped_events';
const tags = [EVENTS];
const params = z.object({ id: z.string() });

/** The one write to a feed that is open to every user. */
export function addStaffReportRoutes(server: Server, feeds: Feeds): void {
  server.post(
    '/api/events/reports',
    { schema: { summary: 'Report an event', tags, body: eventReport } },
    async (request, reply) => {
      const event = {
        ...fieldsOf(request.body),
        source: STAFF_REPORT,
        reportedBy: callerOf(request).email,
      };
      return reply.code(201).send(await changeItem(feeds, EVENTS, randomId(), () => event));
    },
  );

  server.put(
    '/api/events/reports/:id',
    { schema: { summary: 'Correct a reported event', tags, params, body: eventReport } },
    (request) =>
      changeItem(feeds, EVENTS, request.params.id, (stored) => {
        requireReport(stored, request.params.id);
        return { ...fieldsOf(request.body), correctedBy: callerOf(request).email };
      }),
  );

  server.delete(
    '/api/events/reports/:id',
    { schema: { summary: 'Withdraw a reported event', tags, params } },
    async (request, reply) => {
      const { id } = request.params;
      const { email, role } = callerOf(request);
      await exclusively(feeds.db, EVENTS, async (trx) => {
        const { reportedBy } = requireReport((await findItem(trx, EVENTS, id))?.item, id);
        if (reportedBy !== email && role !== 'admin') {
          throw new Refusal('forbidden', 'Only its reporter or an admin may withdraw a report.');
        }
        await deleteItem(trx, feeds, EVENTS, id);
      });
      return reply.code(204).send();
    },
  );
}

function fieldsOf(report: StaffReport): Fields {
  return {
    ...report,
    event_date: new Date(report.event_date).toISOString(),
    severity: titleCase(report.level),
  };
}

function requireReport(event: Document | undefined, id: string): Document {
  if (!event) noSuchDocument(EVENTS, id);
  if (!isStaffReport(event))
    throw new Refusal('forbidden', 'That event comes from a source, not from staff.');
  return event;
}
