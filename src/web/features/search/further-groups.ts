import type { Passage, SearchHit } from '#shared/api/articles.ts';
import type { FurtherResults } from '#shared/api/search.ts';
import { viewAddress } from '#shared/articles/addresses.ts';
import { ARTICLE_KINDS } from '#shared/articles/kinds.ts';
import type { FeedCollection } from '#shared/feeds/kinds.ts';
import { textAt } from '#shared/fields.ts';
import { webLink } from '#shared/web-link.ts';
import { writtenDate } from '#shared/written-dates.ts';
import { formatTitle } from '#web/lib/format.ts';

export interface FurtherItem {
  key: string;
  title: string;
  details: string[];
  /** A path in the portal, or an outside address. */
  address: string;
  passage?: Passage | null;
}

export interface FurtherGroup {
  /** Names it in the address. */
  id: string;
  title: string;
  items: FurtherItem[];
  total: number;
}

type Feed = FurtherResults['feeds'][number];

const FEEDS: Record<FeedCollection, { title: string; path: string }> = {
  cyber_news: { title: 'Cyber news', path: '/news' },
  geo_news: { title: 'Geopolitical news', path: '/news' },
  travel_advice: { title: 'Travel advice', path: '/travel-advice' },
  scraped_events: { title: 'Map events', path: '/' },
  ransomlook_news: { title: 'Ransomware victims', path: '/ransom-victims' },
};

export function groupsOf({ otherNames, allWords, feeds, countries }: FurtherResults): FurtherGroup[] {
  return [
    {
      id: 'other-names',
      title: "Under the actor's other names",
      items: otherNames.items.map(articleItem),
      total: otherNames.total,
    },
    {
      id: 'all-words',
      title: 'With all the words',
      items: allWords.items.map(articleItem),
      total: allWords.total,
    },
    {
      id: 'countries',
      title: 'Countries',
      items: countries.map(({ code, name }) => ({
        key: code,
        title: name,
        details: [],
        address: `/countries/${code}`,
      })),
      total: countries.length,
    },
    ...feeds.map(({ collection, items, total }) => ({
      id: collection,
      title: FEEDS[collection].title,
      items: items.map((item) => feedItem(collection, item)),
      total,
    })),
  ].filter(({ total }) => total > 0);
}

function articleItem({ id, source, title, name, draft, passage }: SearchHit): FurtherItem {
  const kind = ARTICLE_KINDS[source];
  return {
    key: `${source}/${id}`,
    title: formatTitle(title || name),
    details: draft ? [kind.label, 'Draft'] : [kind.label],
    address: viewAddress(kind, id),
    passage,
  };
}

function feedItem(collection: FeedCollection, item: Feed['items'][number]): FurtherItem {
  const text = (field: string): string => textAt(item, field);
  const title = text('victim') || text('title');
  const date = text('event_date') || text('date');
  const details = [text('group') || text('source'), text('location'), date && writtenDate(date)].filter(
    Boolean,
  );

  const isEvent = collection === 'scraped_events';
  const inPortal = `${FEEDS[collection].path}?${new URLSearchParams(isEvent ? { event: item.id } : { q: title })}`;
  const story = isEvent || collection === 'ransomlook_news' ? null : webLink(text('link') || text('url'));
  return { key: item.id, title: formatTitle(title), details, address: story ?? inPortal };
}
