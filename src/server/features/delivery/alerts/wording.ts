import type { Alert, Condition } from '#shared/api/alerts.ts';
import type { Topic } from '#shared/api/delivery.ts';
import type { Page } from '#shared/api/replies.ts';
import { incidentAddress } from '#shared/incidents.ts';
import { addTo } from '#shared/lists.ts';
import { sentLink } from '#shared/sent-links.ts';
import { counted, titleCase } from '#shared/text.ts';
import { DEFAULT_TLP } from '#shared/tlp.ts';
import { writtenUtc } from '#shared/written-dates.ts';
import { dangerIn, lastRaisedAt } from '../../alerts/index.ts';
import { type Entry, type Part, shortLine } from '../message.ts';
import type { ToldIncident } from './incidents.ts';

interface Wording {
  heading(alerts: number, incidents: number): string;
  /** Comes before an incident's kind and level. */
  prefix?: string;
  detail(alert: Alert): string;
  /** The page that lists them all. */
  address: string;
}

const NEW: Wording = { heading: (count) => counted(count, 'new alert'), detail: factsOf, address: '/alerts' };

const WORDING: Partial<Record<Topic, Wording>> = {
  corrections: {
    heading: (count) => `Correction: ${counted(count, 'alert')} withdrawn`,
    prefix: 'Withdrawn: ',
    detail: ({ withdrawal, reason }) => `Withdrawn. ${withdrawal?.reason} It had said: ${reason}`,
    address: '/alerts?status=withdrawn',
  },
  assignments: {
    heading: (count) => `${counted(count, 'alert')} assigned to you`,
    detail: (alert) => `${alert.handedOverBy ? `From ${alert.handedOverBy}. ` : ''}${factsOf(alert)}`,
    address: '/alerts?status=all&assignee=me',
  },
  escalations: {
    heading: (_, count) => `${counted(count, 'incident')} escalated`,
    prefix: 'Not acknowledged: ',
    detail: factsOf,
    address: '/alerts',
  },
};

const CONDITIONS: Record<Condition, string> = {
  minor: 'now below the threshold',
  unverified: 'unverified',
  ended: 'it has ended',
};

function factsOf({ level, confidence, condition, reason, source, reports = [] }: Alert): string {
  const qualities = [
    titleCase(level),
    confidence === 'possible' && 'possible match',
    condition && CONDITIONS[condition],
  ];
  const outlets = new Set([source, ...reports.map((report) => report.source)].filter(Boolean));
  const spread = outlets.size > 1 ? `. Reported by ${[...outlets].join(', ')}` : '';
  return `${qualities.filter(Boolean).join(', ')}: ${reason}${spread}`;
}

const PEOPLE = { sites: 'a site', trips: 'a traveller' };

/** Whom or what it concerns, as it follows the kind: 'near a site'. */
function whomOf({ kind, gravest, lines }: ToldIncident): string {
  const people = Object.entries(PEOPLE)
    .filter(([watched]) => lines.some(({ watchCollection }) => watchCollection === watched))
    .map(([, words]) => words)
    .join(' and ');
  const inPlace = kind === 'advice' ? 'for' : 'in';
  const nearPeople = `${kind === 'advice' ? 'for' : 'near'} ${people}`;
  return {
    sites: nearPeople,
    trips: nearPeople,
    countries: people ? nearPeople : `${inPlace} a watched country`,
    suppliers: `${kind === 'victim' ? 'against' : 'about'} a supplier`,
    products: `${kind === 'story' ? 'about' : 'in'} a product`,
    keywords: 'with a watched keyword',
    sources: '',
  }[gravest.watchCollection];
}

/** 'Severe earthquake near a site'. It goes above the ceiling, so it has only fixed words: no name, place or number. */
function summaryOf(incident: ToldIncident): string {
  const { title, confidence, watchCollection } = incident.gravest;
  const danger = incident.kind === 'story' && watchCollection in PEOPLE && dangerIn(title);
  const what = danger ? `report of ${danger.what}` : incident.what;
  const words = [
    titleCase(incident.level),
    what,
    whomOf(incident),
    confidence === 'possible' && '(possible match)',
  ];
  return words.filter(Boolean).join(' ');
}

function waitOf({ alerts }: ToldIncident): string {
  const [since = ''] = alerts.map(lastRaisedAt).sort();
  return `Waiting since ${writtenUtc(since)}. Open it and acknowledge it, so that nobody else is woken.`;
}

const STILL_STANDS = 'Other alerts of the incident still stand.';

interface News {
  /** Most urgent first. */
  alerts: Alert[];
  /** The same alerts, by incident. */
  incidents: Page<ToldIncident>;
  /** False if alerts are above the reader's ceiling. */
  inFull: boolean;
}

export function alertsPart(topic: Topic, news: News, portalUrl: string): Part {
  const { alerts, inFull } = news;
  const { items: incidents, total } = news.incidents;
  const { heading, prefix = '', detail, address } = WORDING[topic] ?? NEW;
  const link = { label: 'Open the alerts', url: sentLink(portalUrl, address) };
  const urlOf = ({ gravest }: ToldIncident): string => sentLink(portalUrl, incidentAddress(gravest.id));
  const titleOf = ({ gravest }: ToldIncident): string => shortLine(gravest.title || gravest.watchName, 200);

  function entryOf(incident: ToldIncident): Entry {
    const lines = incident.lines.map((alert) => {
      const line = shortLine(detail(alert), 300);
      return incident.ownedIds.includes(alert.id) ? `You own this. ${line}` : line;
    });
    if (topic === 'escalations') lines.unshift(waitOf(incident));
    const [first = '', ...further] = lines;
    if (topic === 'corrections' && incident.stands) further.unshift(STILL_STANDS);
    return { title: titleOf(incident), detail: first, further, url: urlOf(incident), tlp: DEFAULT_TLP };
  }

  const entries = inFull ? incidents.map(entryOf) : unnamedEntries(topic, incidents, link.url);
  const items = (inFull ? alerts : []).map((alert) => ({
    ...alert,
    url: sentLink(portalUrl, `/alerts?alert=${encodeURIComponent(alert.id)}`),
  }));
  return {
    heading: heading(alerts.length, total),
    // A correction's headline must not begin like an alarm.
    lead: topic === 'corrections' ? undefined : incidents[0] && prefix + summaryOf(incidents[0]),
    link,
    count: entries.length + total - incidents.length,
    entries,
    alerts: { items, total: alerts.length },
    incidents: incidents.map((incident) => ({
      summary: summaryOf(incident),
      level: incident.level,
      count: incident.alerts.length,
      ...(inFull && {
        id: incident.id,
        title: titleOf(incident),
        url: urlOf(incident),
        alertIds: incident.alerts.map(({ id }) => id),
      }),
    })),
  };
}

/** One entry for all the incidents that read alike. It has no link of its own: an id follows from a watch and an item. */
function unnamedEntries(topic: Topic, incidents: ToldIncident[], url: string): Entry[] {
  const prefix = WORDING[topic]?.prefix ?? '';
  const alike = new Map<string, ToldIncident[]>();
  for (const incident of incidents) addTo(alike, prefix + summaryOf(incident), incident);
  return [...alike].map(([title, some]) => {
    const isOwned = some.some(({ ownedIds }) => ownedIds.length > 0);
    const detail = `${counted(some.length, 'incident')}${isOwned ? ', about something that you own' : ''}`;
    const stands = topic === 'corrections' && some.some((incident) => incident.stands);
    return { title, detail, further: stands ? [STILL_STANDS] : [], url };
  });
}
