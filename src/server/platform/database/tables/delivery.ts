import type { Generated } from 'kysely';
import type { ChannelKind, DeliveryStatus, Topic } from '#shared/api/delivery.ts';
import type { Tlp } from '#shared/tlp.ts';

export interface DeliveryTables {
  /** Email is the row whose id is `email`. */
  channels: {
    id: string;
    kind: ChannelKind;
    name: string;
    ceiling: Tlp;
    enabled: number;
    /** Whether it is told when indicators are shared. */
    indicators: Generated<number>;
    /** Which alerts it gets. Null for all. */
    alertFilter: string | null;
    /** The address and the signing secret, encrypted. Email has none. */
    credentials: string | null;
  };
  notification_preferences: {
    userId: string;
    briefDueAt: string | null;
    /** Where the last mailed brief ended. */
    briefedAt: string | null;
    data: string;
  };
  /** One row for each article that has ever been published. */
  publications: { articleSeq: number; unannouncedAt: string | null };
  /** The outbox and the log. */
  deliveries: {
    id: string;
    channelId: string;
    /** The recipient of an email. */
    userId: string | null;
    /** The recipient of an email that goes to an address, and not to an account. */
    address: string | null;
    topic: Topic;
    /** The ids of what the message is about. No text is stored, so a purge leaves none here. */
    contents: string;
    status: DeliveryStatus;
    accepted: number;
    attempts: number;
    /** The next attempt, or the end of the lease during one. Null once it is settled. */
    dueAt: string | null;
    createdAt: string;
    attemptedAt: string | null;
    /** What was sent, or why it was not. */
    outcome: string;
  };
  escalation_chains: { id: string; savedAt: string; data: string };
  /** A row for each raising of an alert, and each person or channel that it was escalated to. */
  escalations: { alertId: string; raisedAt: string; addressee: string; at: string };
}
