import type { ReactNode } from 'react';
import { Link } from 'react-router';
import type { BriefLine, BriefSection } from '#shared/api/briefs.ts';
import { formatCount } from '#web/lib/format.ts';
import { reasonUnderTitle } from '#web/lib/reason-under-title.ts';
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
  const more = `${formatCount(total - lines.length)} more`;
  return (
    <Card title={title} actions={<span className={classes.total}>{formatCount(total)}</span>}>
      <ul className={classes.lines}>
        {lines.map((line) => (
          <li key={line.id}>
            <div>
              {line.level && <LevelBadge level={line.level} />}{' '}
              {id === 'articles' && <TlpLabel tlp={line.tlp} />} <LineTitle line={line} />
            </div>
            <p>{id === 'alerts' ? reasonUnderTitle(line.detail, line.title) : <bdi>{line.detail}</bdi>}</p>
          </li>
        ))}
        {total === 0 && (
          <li>
            <p>None.</p>
          </li>
        )}
        {total > lines.length && <li>{address ? <Link to={address}>{more}</Link> : <p>{more}</p>}</li>}
      </ul>
    </Card>
  );
}
