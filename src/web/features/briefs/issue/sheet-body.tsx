import type { ReactNode } from 'react';
import { Link } from 'react-router';
import type {
  BriefIssue,
  IssueFigure,
  IssueLine,
  IssueSection,
  IssueTrend,
} from '#shared/api/brief-issues.ts';
import {
  endsOf,
  examplesOf,
  ISSUE_HEADINGS,
  imprintOf,
  issueName,
  isUrgent,
  latestOf,
  periodOf,
  shortDay,
} from '#shared/issue-layout.ts';
import { webLink } from '#shared/web-link.ts';
import { formatCount } from '#web/lib/format.ts';
import { useMayWrite, useProductName } from '#web/lib/session.ts';
import { LevelBadge, TlpLabel } from '#web/ui/badges.tsx';
import classes from './sheet.module.css';

export interface SheetProps {
  issue: BriefIssue;
  /** Without it, the sheet says that it is a draft. */
  isIssued?: boolean;
}

function Masthead({ issue, isIssued }: SheetProps): ReactNode {
  return (
    <div className={classes.masthead}>
      <p className={classes.series}>
        <span data-tlp={issue.tlp}>
          {useProductName()} · {issueName(issue)}
        </span>
        <TlpLabel tlp={issue.tlp} />
      </p>
      <h2>
        <bdi>{issue.title}</bdi>
      </h2>
      <p className={classes.dates}>
        <span>{periodOf(issue)}</span>
        {isIssued ? <span>{imprintOf(issue)}</span> : <strong>Draft: not issued</strong>}
      </p>
    </div>
  );
}

function Judgements({ judgements }: Pick<BriefIssue, 'judgements'>): ReactNode {
  if (judgements.length === 0) return null;
  return (
    <div className={classes.judgements}>
      <h3>{ISSUE_HEADINGS.judgements}</h3>
      <ol>
        {[...judgements.entries()].map(([place, judgement]) => (
          <li key={place}>
            <bdi>{judgement}</bdi>
          </li>
        ))}
      </ol>
    </div>
  );
}

function Figure({ figure }: { figure: IssueFigure }): ReactNode {
  const { label, count } = figure;
  const examples = examplesOf(figure);
  return (
    <div data-urgent={isUrgent(figure) || undefined}>
      <p className={classes.figure}>
        <b>{formatCount(count)}</b> <span>{label}</span>
      </p>
      {examples.length > 0 && (
        <ul>
          {[...examples.entries()].map(([place, example]) => (
            <li key={place}>
              <bdi>{example}</bdi>
            </li>
          ))}
        </ul>
      )}
    </div>
  );
}

/** Each column carries its number, since paper has no tooltips. */
function Trend({ trend }: { trend: IssueTrend }): ReactNode {
  const { title, weeks } = trend;
  const { count, change } = latestOf(trend);
  const [first, last] = endsOf(trend);
  const peak = Math.max(1, ...weeks.map((week) => week.count));
  const spoken = weeks.map((week) => `week from ${shortDay(week.from)}: ${week.count}`).join(', ');
  return (
    <div>
      <h4>{title}</h4>
      <p>
        <b>{formatCount(count)}</b> {change}
      </p>
      <div role="img" aria-label={`${title}, ${spoken}`} className={classes.columns}>
        {weeks.map((week) => (
          <div key={week.from}>
            {week.count}
            <span style={{ height: `${(75 * week.count) / peak}%` }} />
          </div>
        ))}
      </div>
      <div className={classes.axis} aria-hidden>
        <span>{first}</span>
        <span>{last}</span>
      </div>
    </div>
  );
}

function LineTitle({ line, mayOpen }: { line: IssueLine; mayOpen: boolean }): ReactNode {
  const title = <bdi>{line.title}</bdi>;
  if (line.address && mayOpen) return <Link to={line.address}>{title}</Link>;
  const link = webLink(line.link);
  if (!link) return title;
  return (
    <a href={link} title={link} target="_blank" rel="noopener noreferrer">
      {title}
    </a>
  );
}

function Section({ section: { id, title, lines } }: { section: IssueSection }): ReactNode {
  // The reader role opens articles, but no incident, story or watch.
  const mayOpen = useMayWrite() || id === 'analysis';
  return (
    <div>
      <h3>{title}</h3>
      <ul className={classes.lines}>
        {lines.map((line) => (
          <li key={line.id}>
            <p className={classes.title}>
              {line.level && <LevelBadge level={line.level} />} <LineTitle line={line} mayOpen={mayOpen} />
            </p>
            {line.detail && (
              <p className={classes.detail}>
                <bdi>{line.detail}</bdi>
              </p>
            )}
            {line.comment && (
              <p className={classes.comment}>
                <bdi>{line.comment}</bdi>
              </p>
            )}
          </li>
        ))}
      </ul>
    </div>
  );
}

/** What a director needs comes first, so that it is all on the first page. */
export function SheetBody({ issue, isIssued }: SheetProps): ReactNode {
  const { judgements, done, trends, sections } = issue;
  return (
    <div className={classes.body}>
      <Masthead issue={issue} isIssued={isIssued} />
      <Judgements judgements={judgements} />
      <div className={classes.whole}>
        <h3>{ISSUE_HEADINGS.done}</h3>
        <div className={classes.done}>
          {done.map((figure) => (
            <Figure key={figure.id} figure={figure} />
          ))}
        </div>
      </div>
      {trends.length > 0 && (
        <div className={classes.whole}>
          <h3>{ISSUE_HEADINGS.trends}</h3>
          <div className={classes.trends}>
            {trends.map((trend) => (
              <Trend key={trend.id} trend={trend} />
            ))}
          </div>
        </div>
      )}
      {sections.map((section) => (
        <Section key={section.id} section={section} />
      ))}
    </div>
  );
}
