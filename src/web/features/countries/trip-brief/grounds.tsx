import type { ReactNode } from 'react';
import { Link } from 'react-router';
import type { Advice } from '#shared/api/advice.ts';
import type { TripArticle, TripBrief } from '#shared/api/trip-briefs.ts';
import { viewAddress } from '#shared/articles/addresses.ts';
import { ARTICLE_KINDS } from '#shared/articles/kinds.ts';
import { countryName } from '#shared/countries/countries.ts';
import { webLink } from '#shared/web-link.ts';
import { writtenDay } from '#shared/written-dates.ts';
import { formatTitle } from '#web/lib/format.ts';
import { TlpLabel } from '#web/ui/badges.tsx';
import { Card } from '#web/ui/card.tsx';
import { Markdown } from '#web/ui/markdown/markdown.tsx';
import { OutsideLink } from '#web/ui/outside-link.tsx';
import { GOVERNMENTS, LevelChip, NO_ADVICE } from '../advice.tsx';
import { Note, Row } from '../rows.tsx';
import classes from './trip-brief.module.css';

/** A label in the margin, and what is said under it. */
export function Passage({ label, children }: { label: string; children: ReactNode }): ReactNode {
  return (
    <div className={classes.passage}>
      <dt>{label}</dt>
      <dd>{children}</dd>
    </div>
  );
}

function Assessment({ article, day }: { article: TripArticle; day: string }): ReactNode {
  const { quoted, collection, id, subSection, title, updatedAt, tlp } = article;
  if (!quoted) return null;
  const { countries, summary, conclusion, reviewDueOn } = quoted;
  return (
    <Card title={`Our assessment of ${countries.map(countryName).join(' and ')}`}>
      <ul className={classes.bare}>
        <Row
          title={
            <Link to={viewAddress(ARTICLE_KINDS[collection], id, subSection)}>{formatTitle(title)}</Link>
          }
          facts={[
            `Updated ${writtenDay(updatedAt)}`,
            reviewDueOn && reviewDueOn < day && `Overdue for review since ${writtenDay(reviewDueOn)}`,
          ]}
          aside={<TlpLabel tlp={tlp} />}
        />
      </ul>
      <dl className={classes.passages}>
        {Object.entries({ Summary: summary, Conclusion: conclusion }).map(
          ([label, text]) =>
            text && (
              <Passage key={label} label={label}>
                <div className={classes.quoted}>
                  <Markdown text={text} />
                </div>
              </Passage>
            ),
        )}
      </dl>
    </Card>
  );
}

function Statement({ advice }: { advice: Advice }): ReactNode {
  const { level, wording, regional, reasons = [], updatedAt } = advice;
  const link = webLink(advice.link);
  const remarks = [
    regional && 'Stricter in some regions.',
    reasons.length === 0 && level > 1 && 'Its reasons were not collected.',
    updatedAt && `Updated ${writtenDay(updatedAt)}.`,
  ];
  return (
    <>
      <div className={classes.wording}>
        <LevelChip level={level} />
        {wording}
      </div>
      {reasons.length > 0 && (
        <blockquote className={classes.reasons}>
          {reasons.map((reason) => (
            <p key={reason}>{reason}</p>
          ))}
        </blockquote>
      )}
      <div className={classes.source}>
        {remarks.filter(Boolean).join(' ')} {link && <OutsideLink address={link}>Read in full</OutsideLink>}
      </div>
    </>
  );
}

function CountryAdvice({ code, advice }: TripBrief['countries'][number]): ReactNode {
  const missing = GOVERNMENTS.filter(({ value }) => !advice.some(({ government }) => government === value));
  return (
    <Card title={`Advice for ${countryName(code)}`}>
      {advice.length === 0 ? (
        <Note>{NO_ADVICE}</Note>
      ) : (
        <dl className={classes.passages}>
          {GOVERNMENTS.map(({ value, label }) => {
            const stated = advice.find(({ government }) => government === value);
            return (
              stated && (
                <Passage key={value} label={label}>
                  <Statement advice={stated} />
                </Passage>
              )
            );
          })}
          {missing.length > 0 && (
            <Passage label="Not collected">{missing.map(({ label }) => label).join(', ')}</Passage>
          )}
        </dl>
      )}
    </Card>
  );
}

/** Country by country: what we say, then what governments say and why. */
export function Grounds({ brief: { countries, articles, preparedAt } }: { brief: TripBrief }): ReactNode {
  return countries.flatMap((country) => {
    const ours = articles.find(({ quoted }) => quoted?.countries[0] === country.code);
    return [
      ours && <Assessment key={`ours ${country.code}`} article={ours} day={preparedAt.slice(0, 10)} />,
      <CountryAdvice key={country.code} {...country} />,
    ];
  });
}
