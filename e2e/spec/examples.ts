// Names and texts are written out here, not imported from src/: a change there must fail these tests.

export const TAGS = [
  'Government Sector',
  'Financial Sector',
  'Manufacturing Sector',
  'Law Sector',
  'Agriculture Sector',
];

/** The fields of an article that the default filters show. */
export const LISTED = { draft: false, tags: ['Law Sector'] };

const ARTICLE_TEXTS = {
  listLoading: 'Loading articles...',
  listFailed: 'Failed to load articles.',
  listEmpty: 'No articles found with these filters.',
  viewLoading: 'Loading article...',
  editLoading: 'Loading data...',
  notFound: 'Article not found.',
  loadFailed: 'Failed to load article.',
  deleteFailed: 'Failed to delete article.',
};

export const ADVISORY = {
  name: 'advisory',
  collection: 'advisoryArticles',
  list: '/advisories',
  place: {},
  title: 'Advisories',
  createButton: 'Create Advisory',
  snippet: { column: 'Context', field: 'context' },
  labels: {
    title: 'Title',
    context: 'Context',
    threatAssessment: 'Threat Assessment',
    rapidScore: 'Rapid Score',
    risk: 'Risk',
    affectedProduct: 'Affected Product',
    cves: 'CVEs',
    recommendations: 'Recommendations',
  },
  texts: {
    listLoading: 'Loading advisories...',
    listFailed: 'Failed to load advisories.',
    listEmpty: 'No advisories found with these filters.',
    viewLoading: 'Loading advisory...',
    editLoading: 'Loading advisory...',
    notFound: 'Advisory not found.',
    loadFailed: 'Failed to load advisory.',
    deleteFailed: 'Failed to delete advisory.',
  },
} as const;

export const THREAT_ACTOR = {
  name: 'threat actor article',
  collection: 'threatActorArticles',
  list: '/threat-actors/financial-crime',
  place: { subSection: 'financial-crime' },
  title: 'Threat Actors: Financial Crime',
  createButton: 'Create Article',
  snippet: { column: 'Snippet', field: 'context' },
  labels: {
    title: 'Title (Group Name)',
    context: 'Context',
    knownAssociates: 'Known Associates',
    geoRelevance: 'Geo Relevance',
    overview: 'Overview',
    malware: 'Malware',
    attackVectors: 'Attack Vectors',
    threatAssessment: 'Threat Assessment',
    recommendations: 'Recommendations',
    appendices: 'Appendices',
  },
  texts: ARTICLE_TEXTS,
} as const;

export const GEO = {
  name: 'geo-political article',
  collection: 'geoArticles',
  list: '/geo-political/country-profiles',
  place: { subSection: 'country-profiles' },
  title: 'Geo-Pol: Country Profiles',
  createButton: 'Create Article',
  snippet: { column: 'Snippet', field: 'executiveSummary' },
  labels: {
    title: 'Title',
    executiveSummary: 'Executive Summary',
    threatAssessment: 'Threat Assessment',
    'body.political': 'Political',
    'body.economic': 'Economic',
    'body.social': 'Social',
    'body.technological': 'Technological',
    'body.environmental': 'Environmental',
    'body.legal': 'Legal',
    conclusion: 'Conclusion',
    appendices: 'Appendices',
  },
  texts: ARTICLE_TEXTS,
} as const;

export const KINDS = [ADVISORY, THREAT_ACTOR, GEO];

/** 'Story 1', 'Story 2', … from `first` to `last`. */
export function numbered(name: string, first: number, last: number): string[] {
  return Array.from({ length: last - first + 1 }, (_, index) => `${name} ${first + index}`);
}

/** Number 1 is the newest. They are given oldest first, so a screen that doesn't sort them fails. */
export function news(name: string, count: number, source = 'Example Wire') {
  return numbered(name, 1, count)
    .map((title, index) => ({
      title,
      source,
      date: new Date(Date.UTC(2025, 5, 30 - index, 12)).toISOString(),
      link: `https://news.example/${index + 1}`,
    }))
    .reverse();
}

export function victims(name: string, count: number, group = 'examplelock') {
  return news(name, count).map(({ title, date, link }) => ({ victim: title, date, link, group }));
}
