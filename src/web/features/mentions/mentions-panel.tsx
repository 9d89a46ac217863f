import type { ReactNode } from 'react';
import type { MentionsReply } from '#shared/api/mentions.ts';
import { type ArticleVersion, useMentions } from '#web/lib/use-mentions.ts';
import { Card } from '#web/ui/card.tsx';
import { Loaded } from '#web/ui/states.tsx';
import { Actors } from './actors.tsx';
import { byType } from './by-type.ts';
import { Credits, MissingData } from './data-notes.tsx';
import { Indicators } from './indicators.tsx';
import classes from './mentions.module.css';
import { PrintedMentions } from './printed-mentions.tsx';
import { Related } from './related.tsx';
import { Techniques } from './techniques.tsx';
import { usePrinting } from './use-printing.ts';
import { Vulnerabilities } from './vulnerabilities.tsx';

function Mentions({ reply }: { reply: MentionsReply }): ReactNode {
  const { items, related, missing } = reply;
  const { cves, indicators, doubtful, techniques, actors } = byType(items);
  return (
    <>
      {items.length === 0 && (
        <div className={classes.section}>
          <p className={classes.note}>This article names no CVE, technique, known actor or indicator.</p>
        </div>
      )}
      <Vulnerabilities cves={cves} />
      <Indicators indicators={indicators} doubtful={doubtful} />
      <Techniques techniques={techniques} />
      <Actors actors={actors} />
      <Related items={related} />
      <MissingData missing={missing} />
      <Credits cves={cves} techniques={techniques} actors={actors} />
    </>
  );
}

export function MentionsPanel(article: ArticleVersion): ReactNode {
  const query = useMentions(article);
  const isPrinting = usePrinting();

  return (
    <>
      <div className={classes.panel} data-screen-only>
        <Card title="Mentions">
          <Loaded query={query} loading="Loading mentions..." failed="Failed to load mentions.">
            {(reply) => <Mentions reply={reply} />}
          </Loaded>
        </Card>
      </div>
      {isPrinting && query.data && <PrintedMentions items={query.data.items} />}
    </>
  );
}
