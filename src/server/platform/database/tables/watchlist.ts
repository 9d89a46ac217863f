import type { Generated } from 'kysely';
import type { Excluded } from '#shared/api/exclusions.ts';
import type { FlawState } from '#shared/flaws.ts';
import type { WatchCollection } from '#shared/watches/kinds.ts';

export interface WatchlistTables {
  watches: {
    seq: Generated<number>;
    collection: WatchCollection;
    id: string;
    /** What makes two rows of a spreadsheet the same watch. */
    identity: string;
    /** Folded, for sorting and the text filter. */
    name: string;
    /** Changes with each save, and is null once that save has been matched against history. */
    unmatched: string | null;
    data: string;
  };
  /** The latest change of each watch, in the order of the commits. A deleted watch keeps its row. */
  watch_changes: { seq: Generated<number>; watchSeq: number };
  /** What people have said about a vulnerability. One that nobody has touched has no row. */
  alert_flaws: {
    cve: string;
    state: FlawState | null;
    stateAt: string | null;
    stateBy: string | null;
    owner: string | null;
    /** Null follows the catalogue. */
    dueDate: string | null;
    note: string;
  };
  /** What a watch is never to match again. */
  exclusions: Excluded & { id: string; watchSeq: number; at: string; by: string };
  /** `data` is the alert. The other columns repeat what lists filter and sort by. */
  alerts: {
    id: string;
    /** Null for a source's alert, and for one that has outlived its watch. */
    watchSeq: number | null;
    watchId: string;
    watchCollection: string;
    collection: string;
    itemId: string;
    /** The alert that stands for its story in the inbox, if that is another. */
    partOf: string | null;
    status: string;
    quiet: number;
    withdrawn: number;
    level: string;
    confidence: string;
    assignee: string;
    handedOver: number;
    urgency: number;
    date: string;
    raisedAt: string;
    /** Set when it should notify, until delivery has taken it. */
    unannouncedAt: string | null;
    /** The same, for telling its assignee. */
    assignedAt: string | null;
    /** When it will be raised again, if it came back too soon after the last time. */
    heldUntil: string | null;
    /** Folded, for the text filter. */
    text: string;
    data: string;
    /** Follows from the event, news item, victim or vulnerability that it is about. */
    subjectId: string;
    incidentId: string;
    /** An incident has the highest of its alerts' values of these two. */
    standing: number;
    gravity: number;
    /** When it was raised, while it is open and counts and nobody has acknowledged it. */
    unacknowledgedAt: string | null;
    /** When a person last did something with it. */
    handledAt: string | null;
  };
  /** The events that have alerts. */
  incident_events: {
    subjectId: string;
    /** Its own, or its main shock's. */
    incidentId: string;
    time: string;
    category: string;
    latitude: number | null;
    longitude: number | null;
    /** Only an earthquake has one. */
    magnitude: number | null;
  };
  /** A row for each alert in each message. It outlives the delivery log, since a correction may be due at any time. */
  alert_readers: {
    alertId: string;
    deliveryId: string;
    channelId: string;
    /** The recipient of an email. */
    userId: string | null;
    state: 'sending' | 'told' | 'corrected';
    /** Set when the alert is withdrawn, until delivery has taken the correction. */
    withdrawnAt: string | null;
  };
}
