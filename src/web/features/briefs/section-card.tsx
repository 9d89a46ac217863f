import type { ReactNode } from 'react';
import { Link } from 'react-router';
import type { BriefLine, BriefSection } from '#shared/api/briefs.ts';
import { countUnlisted, writtenCount } from '#shared/briefs.ts';
import { reasonUnderTitle } from '#web/lib/reason-under-title.ts';
import { Badge } from '#web/ui/badge.tsx';
import { Card } from '#web/ui/card.tsx';
import { LevelBadge } from '#web/ui/event-badges.tsx';
import { OutsideLink } from '#web/ui/outside-link.tsx';
import { TlpLabel } from '#web/ui/tlp-label.tsx';
import classes from './brief.module.css';

function LineTitle({ line: { title, address, link } }: { line: BriefLine }): ReactNode {
  const name = <bdi>{title}</bdi>;
  if (address) return <Link to={address}>{name}</Link>;
  return link ? <OutsideLink address={link}>{name}</OutsideLink> : name;
}

export function SectionCard({ section }: { section: BriefSection }): ReactNode {
  const { id, title, lines, total, address } = section;
  const unlisted = countUnlisted(section);
  const count = writtenCount(section, total);
  return (
    <Card
      title={title}
      actions={
        <span className={classes.total}>
          {address && total > 0 ? <Link to={address}>{count}</Link> : count}
        </span>
      }
    >
      <ul className={classes.lines}>
        {lines.map((line) => (
          <li key={line.id}>
            <div>
              {line.level && <LevelBadge level={line.level} />}{' '}
              {id === 'articles' && <TlpLabel tlp={line.tlp} />} <LineTitle line={line} />{' '}
              {line.isNew && <Badge tone="accent">New</Badge>}
            </div>
            <p>{id === 'alerts' ? reasonUnderTitle(line.detail, line.title) : <bdi>{line.detail}</bdi>}</p>
          </li>
        ))}
        {total === 0 && (
          <li>
            <p>None.</p>
          </li>
        )}
        {address && unlisted > 0 && (
          <li>
            <Link to={address}>{writtenCount(section, unlisted, 'more')}</Link>
          </li>
        )}
      </ul>
    </Card>
  );
}
