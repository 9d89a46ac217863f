import { Title } from '@mantine/core';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import type { Article } from '#shared/api/articles.ts';
import type { ArticleKind } from '#shared/articles/kinds.ts';
import { textAt } from '#shared/fields.ts';
import { Markdown } from '#web/ui/markdown/markdown.tsx';
import { OutsideLink } from '#web/ui/outside-link.tsx';
import { AttachmentList } from './attachment-list.tsx';
import classes from './report.module.css';

interface Section {
  id: string;
  label: string;
  /** Null when nothing was written. */
  content: ReactNode;
}

const SECTIONS_WORTH_LISTING = 3;
const BLANK = { 'data-blank': true, 'data-screen-only': true };

function sectionsOf(kind: ArticleKind, article: Article): Section[] {
  const { references = [], attachments = [] } = article;
  const fields = kind.fields.filter(({ input }) => input === 'text');
  const sections: Section[] = fields.map(({ path, label }) => {
    const text = textAt(article, path);
    return {
      id: path,
      label,
      content: text.trim() ? <Markdown text={text} attachments={attachments} /> : null,
    };
  });

  if (references.length > 0) {
    const items = references.map((reference, index) => ({ ...reference, number: index + 1 }));
    const content = (
      <ol className={classes.references}>
        {items.map(({ number, title, url }) => (
          <li key={number}>
            <OutsideLink address={url}>
              <bdi>{title.trim() || 'Source'}</bdi>
            </OutsideLink>
          </li>
        ))}
      </ol>
    );
    sections.push({ id: 'references', label: 'References', content });
  }
  if (attachments.length > 0) {
    const texts = fields.map(({ path }) => textAt(article, path));
    const content = <AttachmentList attachments={attachments} texts={texts} />;
    sections.push({ id: 'attachments', label: 'Attachments', content });
  }
  return sections;
}

function Contents({ sections }: { sections: Section[] }): ReactNode {
  if (sections.length < SECTIONS_WORTH_LISTING) return null;
  return (
    <nav className={classes.contents} aria-label="Contents">
      <strong>Contents</strong>
      {sections.map(({ id, label }) => (
        <Link key={id} to={`#${id}`} replace onClick={() => document.getElementById(id)?.focus()}>
          {label}
        </Link>
      ))}
    </nav>
  );
}

export function ArticleBody({ kind, article }: { kind: ArticleKind; article: Article }): ReactNode {
  const sections = sectionsOf(kind, article);
  return (
    <>
      <Contents sections={sections.filter(({ content }) => content)} />
      <div className={classes.sections}>
        {sections.map(({ id, label, content }) => (
          <section key={id} id={id} tabIndex={-1} {...(!content && BLANK)}>
            <Title order={2}>{label}</Title>
            {content ?? <span className={classes.blank}>Not provided</span>}
          </section>
        ))}
      </div>
    </>
  );
}
