import { Title } from '@mantine/core';
import type { ReactNode } from 'react';
import type { Article } from '#shared/api/articles.ts';
import { textAt } from '#shared/articles/field-paths.ts';
import type { ArticleKind } from '#shared/articles/kinds.ts';
import { formatUtc } from '#web/lib/format.ts';
import { StatusBadge } from '#web/ui/badge.tsx';
import { Card } from '#web/ui/card.tsx';
import { TagList } from '#web/ui/tag-list.tsx';
import classes from './article-body.module.css';

function Written({ text = '' }: { text?: string }): ReactNode {
  if (!text.trim()) return <p className={classes.blank}>Not provided</p>;
  return (
    <p className={classes.text} dir="auto">
      {text}
    </p>
  );
}

function Fact({ label, children }: { label: string; children: ReactNode }): ReactNode {
  return (
    <div>
      <dt>{label}</dt>
      <dd>{children}</dd>
    </div>
  );
}

/** Long fields read as a document, with the one-line fields beside it. The title is the page's heading. */
export function ArticleBody({ kind, article }: { kind: ArticleKind; article: Article }): ReactNode {
  const sections = kind.fields.filter(({ input }) => input === 'text');
  const facts = kind.fields.filter(({ input, path }) => input === 'line' && path !== 'title');

  return (
    <div className={classes.body}>
      <Card>
        <dl className={classes.facts}>
          <Fact label="Status">
            <span role="status">
              <StatusBadge draft={article.draft} />
            </span>
          </Fact>
          {facts.map(({ path, label }) => (
            <Fact key={path} label={label}>
              <Written text={textAt(article, path)} />
            </Fact>
          ))}
          <Fact label="Tags">{article.tags.length > 0 ? <TagList tags={article.tags} /> : <Written />}</Fact>
          {article.author && <Fact label="Author">{article.author}</Fact>}
          <Fact label="Created">{formatUtc(article.createdAt)}</Fact>
          {article.version > 1 && <Fact label="Updated">{formatUtc(article.updatedAt)}</Fact>}
        </dl>
      </Card>
      <Card>
        <article className={classes.sections}>
          {sections.map(({ path, label }) => (
            <section key={path}>
              <Title order={2}>{label}</Title>
              <Written text={textAt(article, path)} />
            </section>
          ))}
        </article>
      </Card>
    </div>
  );
}
