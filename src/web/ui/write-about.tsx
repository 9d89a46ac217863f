import { ActionIcon, Button, Menu, Text } from '@mantine/core';
import { IconPencilPlus } from '@tabler/icons-react';
import { type ReactNode, type Ref, useState } from 'react';
import { Link } from 'react-router';
import type { Briefing, BriefingSubject, Coverage } from '#shared/api/alerts.ts';
import { createAddress, viewAddress, writeAboutAddress } from '#shared/articles/addresses.ts';
import { ARTICLE_KINDS, type ArticleKind } from '#shared/articles/kinds.ts';
import { titleCase } from '#shared/text.ts';
import { webLink } from '#shared/web-link.ts';
import { api } from '#web/lib/api.ts';
import { formatTitle } from '#web/lib/format.ts';
import { type Action, useAction } from '#web/lib/forms/use-action.ts';
import { useMayWrite } from '#web/lib/session.ts';
import { noticeFailure } from './notice.tsx';

const NAME = 'Write about this';
const { advisoryArticles, threatActorArticles, geoArticles } = ARTICLE_KINDS;

const advisory = { kind: advisoryArticles, subSection: undefined };
const ransomware = { kind: threatActorArticles, subSection: 'ransomware' };
const stateSponsored = { kind: threatActorArticles, subSection: 'state-sponsored' };
const country = { kind: geoArticles, subSection: 'country-threat-assessment' };
const supplyChain = { kind: geoArticles, subSection: 'supply-chain-assessment' };
const other = { kind: geoArticles, subSection: 'other' };

/** Where an article about each sort of item is likely to belong, likeliest first. */
const PLACES = {
  news: [advisory, ransomware, stateSponsored, country, other],
  victim: [advisory, ransomware, supplyChain],
  event: [country, supplyChain, other, advisory],
};

const MENU = {
  position: 'bottom-end',
  shadow: 'md',
  zIndex: 1100,
  withInitialFocusPlaceholder: false,
} as const;
const icon = <IconPencilPlus size={15} aria-hidden />;

interface PlacesProps {
  subject: keyof typeof PLACES;
  addressOf: (kind: ArticleKind, subSection?: string) => string;
}

function Places({ subject, addressOf }: PlacesProps): ReactNode {
  return PLACES[subject].map(({ kind, subSection }) => (
    <Menu.Item key={subSection ?? ''} component={Link} to={addressOf(kind, subSection)}>
      {subSection ? `${kind.label}: ${titleCase(subSection)}` : kind.noun}
    </Menu.Item>
  ));
}

interface WriteAboutProps {
  subject: keyof typeof PLACES;
  title: string;
  /** The first that is safe to follow becomes the reference. */
  addresses: unknown[];
  /** An icon alone, for a table's row. */
  compact?: boolean;
}

export function WriteAbout({ subject, title, addresses, compact }: WriteAboutProps): ReactNode {
  if (!useMayWrite()) return null;
  const url = addresses.map(webLink).find(Boolean) ?? '';

  return (
    <Menu {...MENU}>
      <Menu.Target>
        {compact ? (
          <ActionIcon variant="default" size={26} title={NAME} aria-label={NAME}>
            {icon}
          </ActionIcon>
        ) : (
          <Button variant="default" size="compact-xs" h={26} mt={8} leftSection={icon}>
            {NAME}
          </Button>
        )}
      </Menu.Target>
      <Menu.Dropdown>
        <Places
          subject={subject}
          addressOf={(kind, subSection) => writeAboutAddress(kind, subSection, { title, url })}
        />
      </Menu.Dropdown>
    </Menu>
  );
}

export function whyCovered({ why, draft }: Coverage): string {
  return `${why}${draft ? ', and is still a draft' : ''}.`;
}

/** Asks which advisories cover a story or an alert already, before anyone writes another. */
export function useCoverageCheck(
  about: BriefingSubject,
  onKnown: (covering: Coverage[]) => void,
): Action<void, Briefing> {
  return useAction({
    send: () => api.briefing(about),
    onSuccess: ({ covering }) => onKnown(covering),
    onError: noticeFailure('The draft could not be started.'),
  });
}

/** The top of a menu for writing. */
export function CoveringItems({ covering }: { covering: Coverage[] }): ReactNode {
  if (covering.length === 0) return null;
  return (
    <>
      <Menu.Label c="var(--wf-dimmed)">An advisory already covers this</Menu.Label>
      {covering.map((advisory) => (
        <Menu.Item key={advisory.id} component={Link} to={viewAddress(advisoryArticles, advisory.id)}>
          <bdi>{formatTitle(advisory.title)}</bdi>
          <Text fz={12} c="var(--wf-dimmed)">
            {whyCovered(advisory)}
          </Text>
        </Menu.Item>
      ))}
      <Menu.Divider />
      <Menu.Label c="var(--wf-dimmed)">Write anyway</Menu.Label>
    </>
  );
}

/** The form asks the server for the rest: all the references, the CVEs and what the catalogue requires. */
export function FormItems({
  about,
  subject,
}: {
  about: BriefingSubject;
  subject: keyof typeof PLACES;
}): ReactNode {
  const query = new URLSearchParams(about);
  return (
    <Places
      subject={subject}
      addressOf={(kind, subSection) => `${createAddress(kind, subSection)}?${query}`}
    />
  );
}

interface WriteAboutStoryProps {
  storyId: string;
  /** The button, which a shortcut key can click. */
  ref?: Ref<HTMLButtonElement>;
}

/** Its menu opens once it is known which advisories cover the story already, and lists those first. */
export function WriteAboutStory({ storyId, ref }: WriteAboutStoryProps): ReactNode {
  const about = { story: storyId };
  const [isOpen, setIsOpen] = useState(false);
  const check = useCoverageCheck(about, () => setIsOpen(true));
  if (!useMayWrite()) return null;

  return (
    <Menu
      {...MENU}
      withinPortal={false}
      floatingStrategy="fixed"
      opened={isOpen}
      onChange={(opens) => (opens ? check.mutate() : setIsOpen(false))}
    >
      <Menu.Target>
        <ActionIcon ref={ref} variant="default" size={30} title={NAME} aria-label={NAME}>
          {icon}
        </ActionIcon>
      </Menu.Target>
      {/* Keys that are pressed in the menu must not reach the shortcuts of the row that it belongs to. */}
      <Menu.Dropdown maw="min(24rem, 90vw)" onKeyDown={(event) => event.stopPropagation()}>
        <CoveringItems covering={check.data?.covering ?? []} />
        <FormItems about={about} subject="news" />
      </Menu.Dropdown>
    </Menu>
  );
}
