import { Menu } from '@mantine/core';
import { IconBan, IconFileText, IconPencilPlus } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { useNavigate } from 'react-router';
import type { Alert } from '#shared/api/alerts.ts';
import { editAddress } from '#shared/articles/addresses.ts';
import { ARTICLE_KINDS } from '#shared/articles/kinds.ts';
import { hasExclusions } from '#shared/exclusions.ts';
import { feedKind } from '#shared/feeds/kinds.ts';
import { firstOfEach } from '#shared/lists.ts';
import { api, useReread } from '#web/lib/api.ts';
import { useRefreshArticles } from '#web/lib/articles.ts';
import { useAction } from '#web/lib/forms/use-action.ts';
import { noticeFailure } from '#web/ui/notice.tsx';
import { CoveringItems, FormItems, useCoverageCheck } from '#web/ui/write-about.tsx';
import type { MenuState } from './action-menu.tsx';

interface Writing {
  items: ReactNode;
  /** Opens the menu at the forms to choose from. */
  write(): void;
}

/**
 * The menu's items for writing about an alert. Both say first if an advisory covers it already. With its incident's
 * `seen`, a draft confirms the whole incident.
 */
export function useWriting(alert: Alert, menu: MenuState, seen?: string): Writing {
  const navigate = useNavigate();
  const rereadAlerts = useReread('alerts');
  const refreshArticles = useRefreshArticles();
  const about = { alert: alert.id };

  // The same request creates the draft or, if it exists already, returns it.
  const draft = useAction({
    send: () => api.draftAdvisory(alert.id, seen),
    async onSuccess({ advisoryId }) {
      await refreshArticles();
      if (advisoryId) await navigate(editAddress(ARTICLE_KINDS.advisoryArticles, advisoryId));
      await rereadAlerts();
    },
    onError: noticeFailure('The advisory could not be opened.'),
  });
  const checkThenDraft = useCoverageCheck(about, (covering) => {
    if (covering.length === 0) return draft.mutate();
    const items = (
      <>
        <CoveringItems covering={covering} />
        <Menu.Item onClick={() => draft.mutate()}>Draft another advisory</Menu.Item>
      </>
    );
    menu.turnTo({ name: 'draft', items });
  });
  const checkThenWrite = useCoverageCheck(about, (covering) => {
    const items = (
      <>
        <CoveringItems covering={covering} />
        <FormItems about={about} subject={feedKind(alert.collection)?.shape ?? 'news'} />
      </>
    );
    menu.turnTo({ name: 'write', items });
  });

  if (alert.collection === 'sources' || (alert.withdrawal && !alert.advisoryId))
    return { items: null, write() {} };
  const write = (): void => checkThenWrite.mutate();
  const items = (
    <>
      <Menu.Item
        leftSection={<IconFileText size={16} aria-hidden />}
        onClick={() => (alert.advisoryId ? draft : checkThenDraft).mutate()}
      >
        {alert.advisoryId ? 'Open advisory' : 'Draft advisory'}
      </Menu.Item>
      <Menu.Item leftSection={<IconPencilPlus size={16} aria-hidden />} onClick={write}>
        Write about this…
      </Menu.Item>
    </>
  );
  return { items, write };
}

interface ExcludeItemProps {
  alerts: Alert[];
  menu: MenuState;
  exclude(alert: Alert): void;
}

/** An exclusion belongs to one watch, so if several match, it asks which. */
export function ExcludeItem({ alerts, menu, exclude }: ExcludeItemProps): ReactNode {
  const matching = alerts.filter(
    ({ withdrawal, watchCollection }) => !withdrawal && hasExclusions(watchCollection),
  );
  const choices = firstOfEach(matching, ({ watchId }) => watchId);
  const [first, second] = choices;
  if (!first) return null;

  const items = (
    <>
      <Menu.Label c="var(--wf-dimmed)">For which watch?</Menu.Label>
      {choices.map((alert) => (
        <Menu.Item key={alert.id} onClick={() => exclude(alert)}>
          <bdi>{alert.watchName}</bdi>
        </Menu.Item>
      ))}
    </>
  );
  return (
    <Menu.Item
      leftSection={<IconBan size={16} aria-hidden />}
      closeMenuOnClick={!second}
      onClick={() => (second ? menu.turnTo({ name: 'exclude', items }) : exclude(first))}
    >
      Never match this again
    </Menu.Item>
  );
}
