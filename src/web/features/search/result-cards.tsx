import { Group, Text, Title } from '@mantine/core';
import type { ReactNode } from 'react';
import type { Passage, SearchHit } from '#shared/api/articles.ts';
import { viewAddress } from '#shared/articles/addresses.ts';
import { ARTICLE_KINDS, type ArticleKind } from '#shared/articles/kinds.ts';
import { snippet } from '#shared/articles/plain-text.ts';
import { writtenDate } from '#shared/written-dates.ts';
import { formatTitle } from '#web/lib/format.ts';
import { Badge, StatusBadge } from '#web/ui/badges.tsx';
import { TextLink } from '#web/ui/buttons.tsx';
import classes from './result-cards.module.css';

export function MatchedPassage({
  passage: { label, before, match, after },
}: {
  passage: Passage;
}): ReactNode {
  return (
    <div className={classes.passage}>
      <span className={classes.field}>Match in {label}: </span>
      <bdi>
        {before}
        <mark>{match}</mark>
        {after}
      </bdi>
    </div>
  );
}

const PREVIEW_LENGTH = 180;

function firstWritten(...texts: (string | undefined)[]): string | undefined {
  return texts.find((text) => text?.trim());
}

function ResultCard({ hit }: { hit: SearchHit }): ReactNode {
  // A server that is newer than this page may know further kinds.
  const kind: ArticleKind | undefined = ARTICLE_KINDS[hit.source];
  const previews = [hit.context, hit.overview, hit.description].map((text = '') =>
    snippet(text, PREVIEW_LENGTH),
  );

  return (
    <article className={classes.card}>
      <Group gap={6}>
        <Badge tone="accent">{kind?.label ?? 'Unknown'}</Badge>
        {hit.draft && <StatusBadge draft />}
        {hit.createdAt && (
          <Text component="time" dateTime={hit.createdAt} size="xs" c="dimmed" ml="auto">
            {writtenDate(hit.createdAt.slice(0, 10))}
          </Text>
        )}
      </Group>
      <Title order={2} dir="auto" lineClamp={3}>
        {formatTitle(firstWritten(hit.title, hit.name))}
      </Title>
      <p dir="auto">{firstWritten(...previews) ?? 'No preview available'}</p>
      {hit.passage && <MatchedPassage passage={hit.passage} />}
      {kind && (
        <TextLink to={viewAddress(kind, hit.id)} className={classes.link}>
          View Article →
        </TextLink>
      )}
    </article>
  );
}

export function ResultCards({ hits }: { hits: SearchHit[] }): ReactNode {
  return (
    <div className={classes.grid}>
      {hits.map((hit) => (
        <ResultCard key={`${hit.source}/${hit.id}`} hit={hit} />
      ))}
    </div>
  );
}
