import type { Db } from '#server/platform/database/engine.ts';
import type { Brief, BriefLine, BriefSection } from '#shared/api/briefs.ts';
import { viewAddress } from '#shared/articles/addresses.ts';
import { textAt } from '#shared/articles/field-paths.ts';
import { ARTICLE_KINDS } from '#shared/articles/kinds.ts';
import { cut } from '#shared/text.ts';
import { DEFAULT_TLP, isWithin, TLP_LEVELS, type Tlp } from '#shared/tlp.ts';
import { listAlerts } from '../alerts/index.ts';
import { adviceLines, eventLines, exploitedLines, storyLines, victimLines } from './feed-lines.ts';
import type { Span } from './span.ts';
import { publishedWithin } from './store.ts';

const MOST_LINES = 25;
const TOP_STORIES = 6;

export interface BriefRequest extends Span {
  /** Whatever is marked above it is only counted. */
  ceiling: Tlp;
}

export async function composeBrief(db: Db, { ceiling, ...given }: BriefRequest): Promise<Brief> {
  const span = { from: new Date(given.from).toISOString(), to: new Date(given.to).toISOString() };

  /** A section that no other screen lists has no address, and is never cut. */
  function section(
    heading: Pick<BriefSection, 'id' | 'title' | 'address'>,
    all: BriefLine[],
    most = heading.address ? MOST_LINES : all.length,
  ): BriefSection {
    const allowed = all.filter(({ tlp }) => isWithin(tlp, ceiling));
    return {
      ...heading,
      lines: allowed.slice(0, most),
      total: all.length,
      withheld: all.length - allowed.length,
    };
  }

  const sections = [
    await alertSection(db, span, ceiling),
    section({ id: 'events', title: 'Severe events', address: '/' }, await eventLines(db, span)),
    section(
      { id: 'advice', title: 'Travel advice changes', address: '/travel-advice' },
      await adviceLines(db, span),
    ),
    section({ id: 'exploited', title: 'Newly exploited vulnerabilities' }, await exploitedLines(db, span)),
    section(
      { id: 'victims', title: 'Ransomware victims by group', address: '/ransom-victims' },
      await victimLines(db, span),
    ),
    section(
      { id: 'cyber_news', title: 'Top cyber stories', address: '/news' },
      await storyLines(db, span, 'cyber_news'),
      TOP_STORIES,
    ),
    section(
      { id: 'geo_news', title: 'Top geo-political stories', address: '/news' },
      await storyLines(db, span, 'geo_news'),
      TOP_STORIES,
    ),
    section({ id: 'articles', title: 'Our new articles' }, await articleLines(db, span)),
  ];

  const markings = new Set(sections.flatMap(({ lines }) => lines.map(({ tlp }) => tlp)));
  return { ...span, tlp: TLP_LEVELS.findLast((tlp) => markings.has(tlp)) ?? 'CLEAR', sections };
}

/** An alert stays in every brief until someone handles it. Those about sources are not for every reader. */
async function alertSection(db: Db, { to }: Span, ceiling: Tlp): Promise<BriefSection> {
  const isAllowed = isWithin(DEFAULT_TLP, ceiling);
  const filters = { status: ['open'], quiet: ['false'], before: [to] };
  const { items, total } = await listAlerts(
    db,
    { filters, limit: isAllowed ? MOST_LINES : 0, offset: 0 },
    'user',
  );
  const lines = items.map(({ id, title, reason, level, link }) => ({
    id,
    title: title || 'Untitled',
    detail: reason,
    level,
    link,
    tlp: DEFAULT_TLP,
    address: `/alerts?alert=${id}`,
  }));
  return {
    id: 'alerts',
    title: 'Open alerts',
    address: '/alerts',
    lines,
    total,
    withheld: isAllowed ? 0 : total,
  };
}

async function articleLines(db: Db, span: Span): Promise<BriefLine[]> {
  return (await publishedWithin(db, span)).map(({ collection, article }) => {
    const kind = ARTICLE_KINDS[collection];
    return {
      id: `${collection}/${article.id}`,
      title: cut(textAt(article, 'title').trim(), 300) || 'Untitled',
      detail: [kind.label, ...article.tags].join(' · '),
      tlp: article.tlp ?? DEFAULT_TLP,
      address: viewAddress(kind, article.id, article.subSection),
    };
  });
}
