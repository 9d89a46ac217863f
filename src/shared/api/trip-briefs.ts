import { z } from 'zod';
import { TLP_LEVELS } from '../tlp.ts';
import { advice } from './advice.ts';
import { alert } from './alerts.ts';
import { countryArticle, nearbyEvent } from './countries.ts';
import { pageOf } from './replies.ts';
import { leg, siteFields } from './watches.ts';

/* Issued briefs are stored in these forms, so a field that is added must be optional. Each holds only what is printed. */

export const tripAlert = alert.pick({
  id: true,
  title: true,
  reason: true,
  date: true,
  source: true,
  level: true,
  condition: true,
});

export const tripSite = z.object({
  id: z.string(),
  name: z.string(),
  latitude: z.number(),
  longitude: z.number(),
  people: siteFields.shape.people,
});
export type TripSite = z.infer<typeof tripSite>;

const tripArticle = countryArticle.extend({
  /** Only on our assessment of one or more of the countries. The texts are Markdown. */
  quoted: z
    .object({
      countries: z.array(z.string()),
      summary: z.string(),
      conclusion: z.string(),
      reviewDueOn: z.string().nullable(),
    })
    .optional(),
});
export type TripArticle = z.infer<typeof tripArticle>;

const tripBrief = z.object({
  trip: z.object({ id: z.string(), traveller: z.string(), contact: z.string(), legs: z.array(leg) }),
  tlp: z.enum(TLP_LEVELS),
  preparedAt: z.string(),
  recentDays: z.number(),
  legs: z.array(z.object({ leg, events: pageOf(nearbyEvent) })),
  countries: z.array(z.object({ code: z.string(), advice: z.array(advice) })),
  alerts: pageOf(tripAlert),
  /** How many quiet alerts the trip has besides. They notify nobody. */
  quietAlerts: z.number(),
  sites: pageOf(tripSite),
  articles: z.array(tripArticle),
});
export type TripBrief = z.infer<typeof tripBrief>;

const approval = z.object({
  approvedBy: z.string().trim().min(1).max(200).describe('A name or role. They need no account'),
  conditions: z.string().trim().max(2000).default(''),
});

export const tripIssueRequest = approval.extend({
  seen: z
    .string()
    .max(100)
    .optional()
    .describe('As it was read. If the brief has changed, nothing is issued'),
});
export type TripIssueRequest = z.infer<typeof tripIssueRequest>;

export const tripIssueHead = z.object({
  id: z.string(),
  tripId: z.string(),
  number: z.number().describe('Counted for each trip'),
  name: z.string(),
  issuedAt: z.string(),
  issuedBy: z.string(),
  approvedBy: z.string(),
  conditions: z.string(),
  tlp: z.enum(TLP_LEVELS),
});
export type TripIssueHead = z.infer<typeof tripIssueHead>;

export const currentTripBrief = tripBrief.extend({
  seen: z.string(),
  lastIssue: tripIssueHead.extend({ changesSince: z.array(z.string()) }).nullable(),
});
export type CurrentTripBrief = z.infer<typeof currentTripBrief>;

export const tripIssue = tripIssueHead.extend({
  brief: tripBrief,
  withheldArticles: z.number().describe('They have been restricted or deleted since, and are left out'),
  replacedBy: tripIssueHead.pick({ id: true, number: true }).nullable(),
  changesSince: z.array(z.string()).nullable().describe('Null if the trip has been deleted'),
});
export type TripIssue = z.infer<typeof tripIssue>;
