import type { Server } from './http/route.ts';
import { closePlatform, type Platform } from './platform.ts';
import type { Scheduler } from './scheduler.ts';
import { SECOND } from './time.ts';

/** Counted from the start of a shutdown. Service managers commonly allow 30 seconds in all. */
const DEADLINES_MS = {
  outbound: 3 * SECOND,
  mail: 12 * SECOND,
  requests: 15 * SECOND,
  everything: 25 * SECOND,
};

/** Takes no new work, and lets what is under way finish. Work that is cut short releases its lease. */
export async function shutDown(platform: Platform, server: Server, scheduler: Scheduler): Promise<void> {
  const timers = [
    // A kept-alive connection would otherwise stay open for a minute after its last answer.
    setInterval(() => server.server.closeIdleConnections(), 50),
    // Not at once: a message that is cut off may have arrived, and would be sent again.
    setTimeout(() => platform.outbound.close(), DEADLINES_MS.outbound),
    setTimeout(() => platform.mail?.close(), DEADLINES_MS.mail),
    setTimeout(() => server.server.closeAllConnections(), DEADLINES_MS.requests),
  ];
  const overdue = new Promise((_resolve, reject) => {
    const message = `Some work had not finished after ${DEADLINES_MS.everything / SECOND} seconds, and was abandoned.`;
    timers.push(setTimeout(() => reject(new Error(message)), DEADLINES_MS.everything));
  });
  const finished = Promise.all([scheduler.stop(), server.close()]).then(() => closePlatform(platform));
  try {
    await Promise.race([finished, overdue]);
  } finally {
    for (const timer of timers) clearTimeout(timer);
  }
}
