import type { KeyboardEvent, ReactNode } from 'react';
import { Link } from 'react-router';
import type { Alert, QuietReason } from '#shared/api/alerts.ts';
import { findCountry } from '#shared/countries/countries.ts';
import { titleCase } from '#shared/text.ts';
import { writtenUtc } from '#shared/written-dates.ts';
import { formatTitle } from '#web/lib/format.ts';
import { formatAgo } from '#web/lib/format-ago.ts';
import { reasonUnderTitle } from '#web/lib/reason-under-title.ts';
import { watchAlertsAddress } from '#web/lib/watch-alerts-address.ts';
import { Badge } from '#web/ui/badge.tsx';
import { ChoiceInput } from '#web/ui/choices.tsx';
import { LevelBadge } from '#web/ui/event-badges.tsx';
import { OutsideLink } from '#web/ui/outside-link.tsx';
import { AdvisoryButton } from './advisory-button.tsx';
import { type Actions, AlertActions } from './alert-actions.tsx';
import classes from './alert-row.module.css';

const WHY_QUIET: Record<QuietReason, string> = {
  history: 'found in history',
  minor: 'below the threshold',
  unverified: 'unverified',
  ended: 'it has ended',
  withdrawn: 'withdrawn',
};

const WATCH_NOUNS: Record<Alert['watchCollection'], string> = {
  sites: 'Site',
  trips: 'Trip',
  suppliers: 'Supplier',
  products: 'Product',
  countries: 'Country',
  keywords: 'Keyword',
  sources: 'Source',
};

function PortalLink({ alert: { collection, itemId, title } }: { alert: Alert }): ReactNode {
  if (collection === 'scraped_events')
    return <Link to={`/?${new URLSearchParams({ event: itemId })}`}>Show on map</Link>;
  if (collection === 'sources')
    return <Link to={`/admin/sources/${encodeURIComponent(itemId)}`}>Open source</Link>;
  if (collection === 'ransomlook_news')
    return <Link to={`/ransom-victims?${new URLSearchParams({ q: title })}`}>Show claim</Link>;
  // Advice is titled with its country first.
  const country = collection === 'travel_advice' ? findCountry(title.split(':')[0] ?? '') : null;
  return country && <Link to={`/countries/${country.code}`}>Country page</Link>;
}

function Source({ alert: { source, link } }: { alert: Alert }): ReactNode {
  if (!link) return source && <bdi>{source}</bdi>;
  return (
    <span>
      <OutsideLink address={link}>{source || 'Source'}</OutsideLink>
    </span>
  );
}

interface AlertRowProps {
  alert: Alert;
  now: number;
  isLinked: boolean;
  isSelected: boolean;
  actions: Actions;
  onSelect: () => void;
  onKeyDown: (event: KeyboardEvent) => void;
}

export function AlertRow({
  alert,
  now,
  isLinked,
  isSelected,
  actions,
  onSelect,
  onKeyDown,
}: AlertRowProps): ReactNode {
  const title = formatTitle(alert.title);
  const date = alert.date ?? alert.raisedAt;
  return (
    <li
      className={classes.row}
      data-alert={alert.id}
      data-dimmed={alert.quiet !== null || alert.status === 'dismissed' || undefined}
      aria-current={isLinked || undefined}
      onKeyDown={onKeyDown}
    >
      <ChoiceInput type="checkbox" aria-label={`Select ${title}`} checked={isSelected} onChange={onSelect} />
      <div className={classes.text}>
        <div className={classes.heading}>
          <LevelBadge level={alert.level} />
          <h2 dir="auto">{title}</h2>
          {alert.confidence === 'possible' && <Badge>Possible match</Badge>}
          {alert.quiet && <Badge>Quiet: {WHY_QUIET[alert.quiet]}</Badge>}
          {alert.status === 'open' && alert.reopenedAt && <Badge tone="warning">Worsened</Badge>}
          {alert.status !== 'open' && (
            <Badge tone={alert.status === 'confirmed' ? 'success' : undefined}>
              {titleCase(alert.status)}
            </Badge>
          )}
        </div>
        <p>{reasonUnderTitle(alert.reason, alert.title)}</p>
        {alert.note && (
          <p className={classes.note} dir="auto">
            {alert.note}
          </p>
        )}
        <div className={classes.facts}>
          <Link to={watchAlertsAddress(alert.watchId)} title="All alerts of this watch">
            {WATCH_NOUNS[alert.watchCollection]} · <bdi>{alert.watchName}</bdi>
          </Link>
          <PortalLink alert={alert} />
          <Source alert={alert} />
          <time dateTime={date} title={writtenUtc(date)}>
            {formatAgo(date, now)}
          </time>
          {alert.handledBy && <span>Last changed by {alert.handledBy}</span>}
        </div>
      </div>
      <div className={classes.actions}>
        <AlertActions alerts={[alert]} actions={actions} />
        {alert.collection !== 'sources' && <AdvisoryButton alert={alert} />}
      </div>
    </li>
  );
}
