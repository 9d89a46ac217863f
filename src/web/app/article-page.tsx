import type { ReactNode } from 'react';
import type { ArticleKind } from '#shared/articles/kinds.ts';
import { MentionsPanel } from '#web/features/mentions/mentions-panel.tsx';
import { ViewPage } from '#web/features/reading/view-page.tsx';

export function ArticlePage({ kind }: { kind: ArticleKind }): ReactNode {
  return <ViewPage kind={kind} Beside={MentionsPanel} />;
}
