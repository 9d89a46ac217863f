import { Text } from '@mantine/core';
import { useQuery } from '@tanstack/react-query';
import { closest } from 'fastest-levenshtein';
import { type ReactNode, useState } from 'react';
import { ANY_SUB_SECTION, listAddress } from '#shared/articles/addresses.ts';
import { type ArticleKind, hasSubSections } from '#shared/articles/kinds.ts';
import { titleCase } from '#shared/text.ts';
import { api } from '#web/lib/api.ts';
import { formatCount } from '#web/lib/format.ts';
import { TextLink } from '#web/ui/buttons.tsx';
import { Checkbox, ChoiceGroup, Picker } from '#web/ui/choices.tsx';
import type { Writing } from './writing.ts';

/** The geo-political subsection whose list begins with what is coming. */
export const UPCOMING_EVENTS = 'upcoming-events';

/*
 * An address, an import or a script can name any subsection, but the sidebar has a fixed list of them.
 * Forms create articles only in those. Articles in any other subsection are listed under `general`.
 */

export function isInMenu(kind: ArticleKind, subSection: string | undefined): boolean {
  return !hasSubSections(kind) || kind.subSections.some(({ slug }) => slug === subSection);
}

export function nearestInMenu({ subSections }: ArticleKind, subSection = ''): string {
  return closest(
    subSection.toLowerCase(),
    subSections.map(({ slug }) => slug),
  );
}

function strayAddress(kind: ArticleKind): string {
  return `${listAddress(kind, ANY_SUB_SECTION)}?drafts=shown&untagged=shown`;
}

interface ListProps {
  kind: ArticleKind;
  subSection: string | undefined;
}

/** Links to the articles outside the menu's sections or, on an unknown section's list, to the nearest section. */
export function SectionNote({ kind, subSection }: ListProps): ReactNode {
  const strays = useQuery({
    queryKey: ['articles', kind.collection, 'in no menu'],
    queryFn: () => api.articles(kind.collection, { inMenu: false, limit: 0 }),
    enabled: hasSubSections(kind),
  }).data?.total;
  const note = (words: string, link?: { label: string; to: string }): ReactNode => (
    <Text fz={13} c="dimmed" px="md" py={8}>
      {words}{' '}
      {link && (
        <TextLink to={link.to} inherit fw={550} underline="always">
          {link.label}
        </TextLink>
      )}
    </Text>
  );

  if (subSection === ANY_SUB_SECTION) {
    return note('The articles that are in no section of the menu. Edit one to choose its section.');
  }
  if (!isInMenu(kind, subSection)) {
    const nearest = nearestInMenu(kind, subSection);
    const link = { label: titleCase(nearest), to: listAddress(kind, nearest) };
    return note('The menu has no such section. The nearest is', link);
  }
  if (!strays) return null;
  return note(`Articles in no section of the menu: ${formatCount(strays)}.`, {
    label: 'List them',
    to: strayAddress(kind),
  });
}

/** For a form that was opened outside the menu's sections. */
export function SectionInput({ writing: { kind, values, change } }: { writing: Writing }): ReactNode {
  const [opened = ''] = useState(values.subSection);
  const options = kind.subSections.map(({ slug, label }) => ({ value: slug, label }));
  if (!isInMenu(kind, opened))
    options.unshift({ value: opened, label: `${opened || 'None'} (not in the menu)` });

  function choose(subSection: string): void {
    const derived = kind.fields.flatMap(({ path, derive }) => (derive ? [[path, derive(subSection)]] : []));
    change({ subSection, ...Object.fromEntries(derived) });
  }

  return (
    <Picker
      label="Section"
      description="The menu section that lists this article."
      data={options}
      value={values.subSection}
      onChange={choose}
    />
  );
}

interface TagChoicesProps {
  offered: readonly string[];
  chosen: readonly string[];
  onChange: (tags: string[]) => void;
}

export function TagChoices({ offered, chosen, onChange }: TagChoicesProps): ReactNode {
  function toggle(toggled: string): void {
    onChange(offered.filter((tag) => (tag === toggled ? !chosen.includes(tag) : chosen.includes(tag))));
  }

  return (
    <ChoiceGroup legend="Tags">
      {offered.map((tag) => (
        <Checkbox key={tag} label={tag} value={chosen.includes(tag)} onChange={() => toggle(tag)} />
      ))}
    </ChoiceGroup>
  );
}
