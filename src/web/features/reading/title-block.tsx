import type { ReactNode } from 'react';
import type { Article } from '#shared/api/articles.ts';
import type { ArticleKind } from '#shared/articles/kinds.ts';
import { textAt } from '#shared/fields.ts';
import { DEFAULT_TLP } from '#shared/tlp.ts';
import { writtenDate, writtenUtc } from '#shared/written-dates.ts';
import { countryNames } from '#web/lib/country-names.ts';
import { StatusBadge } from '#web/ui/badge.tsx';
import { TagList } from '#web/ui/tag-list.tsx';
import { TlpLabel } from '#web/ui/tlp-label.tsx';
import classes from './report.module.css';

/** About what one column holds. */
const SHORT_TEXT = 22;

interface FactProps {
  label: string;
  /** Takes two columns. A long text does so by itself. */
  wide?: boolean;
  children: ReactNode;
}

function Fact({ label, wide, children }: FactProps): ReactNode {
  const isLong = typeof children === 'string' && children.length > SHORT_TEXT;
  return (
    <div data-wide={wide || isLong || undefined}>
      <dt>{label}</dt>
      <dd dir="auto">{children || <span className={classes.blank}>Not provided</span>}</dd>
    </div>
  );
}

/** Everything about an article that fits on a line. The title itself is the page's heading. */
export function TitleBlock({ kind, article }: { kind: ArticleKind; article: Article }): ReactNode {
  const countries = countryNames(article.countries);
  const fields = kind.fields
    .filter(({ input, path }) => input !== 'text' && path !== 'title')
    .map((field) => ({
      ...field,
      text: textAt(article, field.path).trim() || field.derive?.(article.subSection ?? ''),
    }))
    .filter(({ addition, text }) => text || !addition);

  return (
    <dl className={classes.facts}>
      <Fact label="Marking">
        <TlpLabel tlp={article.tlp ?? DEFAULT_TLP} />
      </Fact>
      <Fact label="Status">
        <span role="status">
          <StatusBadge draft={article.draft} />
        </span>
      </Fact>
      {article.author && <Fact label="Author">{article.author}</Fact>}
      <Fact label="Created">{writtenUtc(article.createdAt)}</Fact>
      {article.version > 1 && <Fact label="Updated">{writtenUtc(article.updatedAt)}</Fact>}
      {fields.map(({ path, label, input, text = '' }) => (
        <Fact key={path} label={label}>
          {input === 'date' ? writtenDate(text) : text}
        </Fact>
      ))}
      {countries && <Fact label="Countries">{countries}</Fact>}
      <Fact label="Tags" wide={article.tags.length > 1}>
        {article.tags.length > 0 && <TagList tags={article.tags} />}
      </Fact>
    </dl>
  );
}
