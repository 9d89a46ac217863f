import type { ReactNode } from 'react';
import { Link } from 'react-router';
import type { AdviceChange } from '#shared/api/advice.ts';
import type { CountryArticle, NearbyEvent } from '#shared/api/countries.ts';
import type { TripSite } from '#shared/api/trip-briefs.ts';
import { viewAddress } from '#shared/articles/addresses.ts';
import { ARTICLE_KINDS } from '#shared/articles/kinds.ts';
import { EVENTS, itemAddress } from '#shared/feeds/kinds.ts';
import { writtenDate } from '#shared/written-dates.ts';
import { formatTitle } from '#web/lib/format.ts';
import { LevelBadge, StandingBadges, StatusBadge, TlpLabel } from '#web/ui/badges.tsx';
import { governmentName, LevelChip } from './advice.tsx';
import { Row } from './rows.tsx';

export function eventAddress({ id, title }: NearbyEvent): string {
  return itemAddress(EVENTS, id, title);
}

/** A contact's lines, each as a fact of its own. */
export function linesOf(text = ''): string[] {
  return text.split('\n');
}

export function EventRow({ event, where }: { event: NearbyEvent; where: string | false }): ReactNode {
  const title = formatTitle(event.title);
  return (
    <Row
      title={event.latitude === null ? title : <Link to={eventAddress(event)}>{title}</Link>}
      facts={[where, writtenDate(event.date), event.category, event.source]}
      aside={
        <>
          <StandingBadges event={event} />
          <LevelBadge level={event.level} />
        </>
      }
    />
  );
}

export function ArticleRow({ article }: { article: CountryArticle }): ReactNode {
  const kind = ARTICLE_KINDS[article.collection];
  return (
    <Row
      title={<Link to={viewAddress(kind, article.id, article.subSection)}>{formatTitle(article.title)}</Link>}
      facts={[kind.label, writtenDate(article.updatedAt.slice(0, 10))]}
      aside={
        <>
          {article.draft && <StatusBadge draft />}
          <TlpLabel tlp={article.tlp} />
        </>
      }
    />
  );
}

export function SiteRow({ site }: { site: TripSite }): ReactNode {
  return <Row title={site.name} facts={['Site', ...linesOf(site.people)]} />;
}

export function ChangeRow({ change }: { change: AdviceChange }): ReactNode {
  const direction = ['lowered', 'changed', 'raised'][Math.sign(change.to - change.from) + 1];
  return (
    <Row
      title={`${governmentName(change.government)} ${direction} its advice to ${change.toWording}`}
      facts={[writtenDate(change.changedAt), `Was ${change.fromWording}`]}
      aside={
        <>
          <LevelChip level={change.from} />→<LevelChip level={change.to} />
        </>
      }
    />
  );
}
