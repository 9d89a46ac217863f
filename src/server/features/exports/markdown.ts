import type { Article, Reference } from '#shared/api/articles.ts';
import { textAt } from '#shared/articles/field-paths.ts';
import type { ArticleKind } from '#shared/articles/kinds.ts';
import { countryName } from '#shared/countries/countries.ts';
import { titleCase } from '#shared/text.ts';
import { webLink } from '#shared/web-link.ts';
import { markingOf, titleOf } from './title-block.ts';

export function articleMarkdown(kind: ArticleKind, article: Article): string {
  const { references = [], attachments = [] } = article;
  const marking = `**${markingOf(article)}**`;
  const blocks = [
    `# ${asText(titleOf(article))}`,
    marking,
    list(particulars(kind, article)),
    fieldsMarkdown(kind, article),
    section('References', list(references.map(citation))),
    section('Attachments (not included)', list(attachments.map(({ name }) => asText(name)))),
    marking,
  ];
  return `${blocks.filter(Boolean).join('\n\n')}\n`;
}

/** Each field that is filled in, under its label. Long fields are Markdown already, and stay as typed. */
export function fieldsMarkdown(kind: ArticleKind, article: Article): string {
  return kind.fields
    .filter(({ path }) => path !== 'title')
    .map(({ path, label, input }) => {
      const text = textAt(article, path);
      return section(label, input === 'text' ? text : asText(text));
    })
    .filter(Boolean)
    .join('\n\n');
}

function particulars(kind: ArticleKind, article: Article): string[] {
  const values = {
    Type: kind.noun,
    Section: titleCase(article.subSection ?? ''),
    Status: article.draft ? 'Draft' : 'Published',
    Author: article.author ?? '',
    Created: article.createdAt,
    Updated: article.updatedAt,
    Tags: article.tags.join(', '),
    Countries: (article.countries ?? []).map(countryName).join(', '),
  };
  return Object.entries(values)
    .filter(([, value]) => value)
    .map(([label, value]) => `**${label}:** ${asText(value)}`);
}

function citation({ title, url }: Reference): string {
  const link = webLink(url);
  return link ? `[${asText(title || url)}](<${link}>)` : asText(`${title} ${url}`);
}

function section(heading: string, text: string): string {
  return text.trim() ? `## ${heading}\n\n${text.trimEnd()}` : '';
}

function list(items: string[]): string {
  return items.map((item) => `- ${item}`).join('\n');
}

/** One line in which nothing is taken for Markdown or HTML. */
function asText(text: string): string {
  return text
    .replace(/\s+/g, ' ')
    .trim()
    .replace(/[\\`*_[\]<~]|^[#>+-]/g, '\\$&');
}
