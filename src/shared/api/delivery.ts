import { z } from 'zod';
import { TAGS } from '../articles/kinds.ts';
import { COUNTRIES } from '../countries/countries.ts';
import { SEVERITY_LEVELS } from '../feeds/events.ts';
import { TLP_LEVELS } from '../tlp.ts';
import { WATCH_COLLECTIONS } from '../watches/kinds.ts';
import { basedOn, versioned } from './versions.ts';

/** The kinds that are reached by posting to an address. */
const hookKind = z.enum(['slack', 'teams', 'webhook']);
export type HookKind = z.infer<typeof hookKind>;

const channelKind = z.enum(['email', ...hookKind.options]);
export type ChannelKind = z.infer<typeof channelKind>;

const country = z.string().refine((code) => COUNTRIES.some((known) => known.code === code), {
  error: 'must be a country’s code of two capital letters, such as JP',
});

export const alertFilter = z.object({
  watchKinds: z
    .array(z.enum(WATCH_COLLECTIONS))
    .min(1, { error: 'must include at least one' })
    .max(WATCH_COLLECTIONS.length),
  lowestLevel: z.enum(SEVERITY_LEVELS),
  countries: z.array(country).max(COUNTRIES.length).describe('Empty for all'),
});

export const channel = z.object({
  ...versioned,
  ...alertFilter.shape,
  id: z.string(),
  kind: channelKind,
  name: z.string(),
  ceiling: z.enum(TLP_LEVELS),
  enabled: z.boolean(),
  indicators: z.boolean().describe('Whether it is told when indicators are shared'),
  /** The rest of the address is a credential, and is never sent back. */
  host: z.string().nullable(),
  /** Why it cannot send. */
  problem: z.string().nullable(),
});
export type Channel = z.infer<typeof channel>;

/** `signingSecret` is there only in the answer to the request that made it. */
export const savedChannel = channel.extend({ signingSecret: z.string().optional() });
export type SavedChannel = z.infer<typeof savedChannel>;

const settings = z.object({
  ...alertFilter.partial().shape,
  name: z.string().trim().min(1, { error: 'must not be empty' }).max(100),
  url: z.url({ protocol: /^https?$/, error: 'must be an http or https address' }).max(4000),
  ceiling: z.enum(TLP_LEVELS),
  enabled: z.boolean(),
  indicators: z.boolean(),
});

export const newChannel = settings
  .partial({ ceiling: true, enabled: true, indicators: true })
  .extend({ kind: hookKind });
export type NewChannel = z.infer<typeof newChannel>;

export const channelChanges = settings.extend({ newSigningSecret: z.boolean(), ...basedOn }).partial();
export type ChannelChanges = z.infer<typeof channelChanges>;

const topic = z.enum([
  'alerts',
  'corrections',
  'assignments',
  'escalations',
  'articles',
  'notices',
  'indicators',
  'digest',
  'brief',
  'issue',
  'test',
]);
export type Topic = z.infer<typeof topic>;

/** `dropped`: by the time it was due, there was nothing to tell or nobody to tell it to. */
const deliveryStatus = z.enum(['waiting', 'sent', 'failed', 'dropped']);
export type DeliveryStatus = z.infer<typeof deliveryStatus>;

export const delivery = z.object({
  id: z.string(),
  channelId: z.string(),
  channelName: z.string(),
  /** An email's address. */
  recipient: z.string().nullable(),
  topic,
  status: deliveryStatus,
  /** It was sent, but the service only took it to pass on, so it may yet fail to arrive. */
  accepted: z.literal(true).optional(),
  attempts: z.number(),
  createdAt: z.string(),
  attemptedAt: z.string().nullable(),
  dueAt: z.string().nullable(),
  outcome: z.string(),
});
export type Delivery = z.infer<typeof delivery>;

export const outcome = delivery.pick({ status: true, accepted: true, outcome: true });
export type Outcome = z.infer<typeof outcome>;

function isTimeZone(timeZone: string): boolean {
  try {
    new Intl.DateTimeFormat('en', { timeZone });
    return true;
  } catch {
    return false;
  }
}

const preferences = z.object({
  ...alertFilter.shape,
  alerts: z.enum(['immediate', 'daily', 'none']),
  sectors: z.array(z.enum(TAGS)).max(TAGS.length),
  brief: z.boolean(),
  /** When the daily summary and the Daily Brief are sent. */
  hour: z.number().int().min(0).max(23),
  timeZone: z.string().refine(isTimeZone, { error: 'must be a time zone, such as Europe/London' }),
});
export type Preferences = z.infer<typeof preferences>;

export const preferenceChanges = preferences.extend({ ...alertFilter.partial().shape, ...basedOn });
export type PreferenceChanges = z.infer<typeof preferenceChanges>;

export const notifications = z.object({
  ...versioned,
  preferences,
  /** False until the user has saved any. */
  chosen: z.boolean(),
  email: z.object({ available: z.boolean(), ceiling: z.enum(TLP_LEVELS) }),
  chains: z.array(z.string()).describe('The names of the escalation chains that they are in'),
});
export type Notifications = z.infer<typeof notifications>;
