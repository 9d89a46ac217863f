import type { SourceCollection } from '#shared/api/feeds.ts';
import type { NewsCollection } from '#shared/feeds/kinds.ts';
import type { SourceKindName } from './kinds.ts';

export interface DefaultSource {
  name: string;
  kind: SourceKindName;
  url: string;
  collection: SourceCollection;
}

function news(collection: NewsCollection, name: string, url: string): DefaultSource {
  return { name, kind: 'rss', url, collection };
}

function reference(kind: SourceKindName, name: string, url: string): DefaultSource {
  return { name, kind, url, collection: 'reference' };
}

const GALAXY = 'https://raw.githubusercontent.com/MISP/misp-galaxy/main/clusters';

/** Publishers known to require permission for use in a business, such as the BBC, are left out. */
export const DEFAULT_SOURCES: readonly DefaultSource[] = [
  { name: 'GDACS', kind: 'gdacs', url: 'https://www.gdacs.org/xml/rss.xml', collection: 'scraped_events' },
  {
    name: 'USGS',
    kind: 'usgs',
    url: 'https://earthquake.usgs.gov/earthquakes/feed/v1.0/summary/4.5_week.geojson',
    collection: 'scraped_events',
  },
  {
    name: 'NASA EONET',
    kind: 'eonet',
    url: 'https://eonet.gsfc.nasa.gov/api/v3/events?status=all&days=14',
    collection: 'scraped_events',
  },
  {
    name: 'GDELT',
    kind: 'gdelt',
    url: 'https://storage.googleapis.com/data.gdeltproject.org/gdeltv2/lastupdate.txt',
    collection: 'scraped_events',
  },
  {
    name: 'WHO',
    kind: 'who',
    url: 'https://www.who.int/api/emergencies/diseaseoutbreaknews?sf_provider=dynamicProvider372&sf_culture=en&$orderby=PublicationDateAndTime%20desc&$top=30',
    collection: 'scraped_events',
  },
  {
    name: 'GOV.UK',
    kind: 'govuk',
    url: 'https://www.gov.uk/api/content/foreign-travel-advice',
    collection: 'travel_advice',
  },
  {
    name: 'US State Department',
    kind: 'us-state',
    url: 'https://travel.state.gov/_res/rss/TAsTWs.xml',
    collection: 'travel_advice',
  },
  {
    name: 'Government of Canada',
    kind: 'canada',
    url: 'https://data.international.gc.ca/travel-voyage/index-updated.json',
    collection: 'travel_advice',
  },
  {
    name: 'Smartraveller',
    kind: 'australia',
    url: 'https://www.smartraveller.gov.au/destinations-export',
    collection: 'travel_advice',
  },
  {
    name: 'RansomLook',
    kind: 'ransomlook',
    url: 'https://www.ransomlook.io/api/last/7',
    collection: 'ransomlook_news',
  },
  news('cyber_news', 'CISA', 'https://www.cisa.gov/cybersecurity-advisories/all.xml'),
  news('cyber_news', 'NCSC UK', 'https://www.ncsc.gov.uk/api/1/services/v1/all-rss-feed.xml'),
  news('cyber_news', 'BleepingComputer', 'https://www.bleepingcomputer.com/feed/'),
  news('cyber_news', 'Krebs on Security', 'https://krebsonsecurity.com/feed/'),
  news('cyber_news', 'The Record', 'https://therecord.media/feed'),
  news('cyber_news', 'Cisco Talos', 'https://blog.talosintelligence.com/rss/'),
  news('geo_news', 'UN News', 'https://news.un.org/feed/subscribe/en/news/all/rss.xml'),
  news('geo_news', 'Crisis Group', 'https://www.crisisgroup.org/rss'),
  news('geo_news', 'DW', 'https://rss.dw.com/xml/rss-en-all'),
  news('geo_news', 'France 24', 'https://www.france24.com/en/rss'),
  // CISA's own mirror: cisa.gov answers 403 to many cloud hosts.
  reference(
    'kev',
    'CISA KEV',
    'https://raw.githubusercontent.com/cisagov/kev-data/develop/known_exploited_vulnerabilities.json',
  ),
  reference('epss', 'FIRST EPSS', 'https://epss.empiricalsecurity.com/epss_scores-current.csv.gz'),
  reference('attack', 'ATT&CK techniques', `${GALAXY}/mitre-attack-pattern.json`),
  reference('attack', 'ATT&CK groups', `${GALAXY}/mitre-intrusion-set.json`),
  reference('galaxy', 'MISP threat actors', `${GALAXY}/threat-actor.json`),
  reference('galaxy', 'MISP ransomware', `${GALAXY}/ransomware.json`),
];
