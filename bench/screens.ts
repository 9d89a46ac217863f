import { TAGS } from '#shared/articles/kinds.ts';

const list = (name: string, query: string): string => `/api/collections/${name}?${query}`;
const options = (name: string, field: string): string => `/api/feeds/${name}/options?field=${field}`;
const STATUS = '/api/feeds/status';

function articleList(name: string, scope: string): string[] {
  const listed = `${scope}draft=false&${TAGS.map((tag) => `tags=${encodeURIComponent(tag)}`).join('&')}`;
  return [list(name, `${listed}&limit=100`), list(name, `${listed}&limit=1`), list(name, `${scope}limit=1`)];
}

/** What each list screen asks for when it opens. */
export const LIST_SCREENS: Record<string, string[]> = {
  Advisories: articleList('advisoryArticles', ''),
  'Threat actors': articleList('threatActorArticles', 'subSection=ransomware&'),
  'Geo-political': articleList('geoArticles', 'subSection=other&'),
  News: [
    ...['cyber_news', 'geo_news'].flatMap((name) => [list(name, 'limit=5'), options(name, 'source')]),
    STATUS,
  ],
  'Travel advice': [list('travel_advice', 'limit=10'), options('travel_advice', 'source'), STATUS],
  Victims: [
    list('ransomlook_news', 'limit=10'),
    options('ransomlook_news', 'group'),
    options('ransomlook_news', 'day'),
    '/api/victims/statistics',
    STATUS,
  ],
};

const INBOX = '/api/incidents?status=open&countedOrAssigned=true&limit=50';

export const ALL_SCREENS: string[][] = [
  ...Object.values(LIST_SCREENS),
  [
    '/api/map/events',
    '/api/map/concerns',
    list('cyber_news', 'limit=5'),
    list('sites', 'limit=1000'),
    STATUS,
  ],
  [INBOX, '/api/incidents?status=open&quiet=false&limit=0', '/api/alerts/assignees'],
  ['/api/search?q=supply+chain&limit=60'],
  ['/api/collections/advisoryArticles/1', '/api/collections/advisoryArticles/1/mentions'],
];
