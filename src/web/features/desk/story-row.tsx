import { Anchor } from '@mantine/core';
import { IconVolumeOff } from '@tabler/icons-react';
import { type KeyboardEvent, type ReactNode, useRef, useState } from 'react';
import type { DeskStory } from '#shared/api/stories.ts';
import { webLink } from '#shared/web-link.ts';
import { writtenUtc } from '#shared/written-dates.ts';
import { counted, formatAgo, formatTitle } from '#web/lib/format.ts';
import { AddToBrief } from '#web/ui/add-to-brief.tsx';
import { Badge, DottedList } from '#web/ui/badges.tsx';
import { IconButton, SmallButton, TextButton } from '#web/ui/buttons.tsx';
import { ChoiceInput } from '#web/ui/choices.tsx';
import { EntityLink } from '#web/ui/entity-link.tsx';
import { OutsideLink } from '#web/ui/outside-link.tsx';
import rowClasses from '#web/ui/row-heading.module.css';
import { WriteAboutStory } from '#web/ui/write-about.tsx';
import { hasMark, newItemsOf, takesBack, type Verb } from './marks.ts';
import classes from './story-row.module.css';

export interface RowActions {
  mark(stories: DeskStory[], verb: Verb): void;
  toggle(story: DeskStory): void;
  mute(story: DeskStory): void;
  split(story: DeskStory): void;
}

const OUTLETS_SHOWN = 5;
/** A closed row shows two lines of its summary, which hold this many characters even on a phone. */
const SURELY_SHOWN = 70;

const BUTTONS: { verb: Verb; on: string; off: string }[] = [
  { verb: 'keep', on: 'Keep', off: 'Let go' },
  { verb: 'follow', on: 'Follow', off: 'Unfollow' },
  { verb: 'dismiss', on: 'Dismiss', off: 'Bring back' },
];

/** What can be done to one story or to a selection alike. */
export function MarkButtons({
  stories,
  mark,
}: {
  stories: DeskStory[];
  mark: RowActions['mark'];
}): ReactNode {
  // Following a story that has returned only says that its news has been seen.
  const haveReturned = stories.every((story) => newItemsOf(story).length > 0);
  return BUTTONS.map(({ verb, on, off }) => (
    <SmallButton key={verb} px={8} onClick={() => mark(stories, verb)}>
      {verb === 'follow' && haveReturned ? 'Seen' : takesBack(stories, verb) ? off : on}
    </SmallButton>
  ));
}

function Ago({ date, now }: { date: string; now: number }): ReactNode {
  return (
    <time dateTime={date} title={writtenUtc(date)}>
      {formatAgo(date, now)}
    </time>
  );
}

function Badges({ story }: { story: DeskStory }): ReactNode {
  const grown = newItemsOf(story).length;
  return (
    <>
      {grown > 0 && <Badge tone="warning">{counted(grown, 'new headline')}</Badge>}
      {hasMark(story, 'keep') && <Badge tone="success">Kept</Badge>}
      {hasMark(story, 'follow') && <Badge tone="accent">Followed</Badge>}
      {hasMark(story, 'dismiss') && <Badge>Dismissed</Badge>}
      {story.mutedBy.length > 0 && (
        <Badge>
          Muted: {story.mutedBy.join(', ')}
          {story.ownReasons > 0 && ', but concerns us'}
        </Badge>
      )}
    </>
  );
}

function Reasons({ story: { reasons, ownReasons } }: { story: DeskStory }): ReactNode {
  if (reasons.length === 0) return null;
  const text = reasons.join('; ');
  return (
    <p className={classes.reasons} data-own={ownReasons > 0 || undefined}>
      {text.charAt(0).toUpperCase() + text.slice(1)}
    </p>
  );
}

function Headlines({ story, now }: { story: DeskStory; now: number }): ReactNode {
  const fresh = newItemsOf(story);
  return (
    <ul className={classes.headlines} aria-label="Headlines">
      {story.items.map((item) => (
        <li key={item.arrival}>
          {fresh.includes(item) && <Badge tone="warning">New</Badge>}{' '}
          <OutsideLink address={item.link ?? ''}>
            <bdi>{formatTitle(item.title)}</bdi>
          </OutsideLink>{' '}
          <span>
            <bdi>{item.source}</bdi> <Ago date={item.date} now={now} />
          </span>
        </li>
      ))}
    </ul>
  );
}

interface StoryRowProps {
  story: DeskStory;
  now: number;
  isSelected: boolean;
  actions: RowActions;
  /** Gets the keys that this row alone answers, beside those of the list. */
  onKeyDown: (event: KeyboardEvent, own: Record<string, () => void>) => void;
}

export function StoryRow({ story, now, isSelected, actions, onKeyDown }: StoryRowProps): ReactNode {
  const { id, items, summary, entities } = story;
  const [isOpen, setOpen] = useState(newItemsOf(story).length > 0);
  const [opener, writer] = [useRef<HTMLAnchorElement>(null), useRef<HTMLButtonElement>(null)];
  const title = formatTitle(story.title);
  const link = [items.find((item) => item.title === story.title), ...items]
    .map((item) => webLink(item?.link))
    .find(Boolean);
  const outlets = [...new Set(items.map(({ source }) => source).filter(Boolean))];
  const more = outlets.length - OUTLETS_SHOWN;

  const keys = {
    e: () => setOpen(!isOpen),
    o: () => opener.current?.click(),
    w: () => writer.current?.click(),
    m: () => actions.mute(story),
    p: () => items.length > 1 && actions.split(story),
  };

  return (
    <li
      className={classes.row}
      data-story={id}
      data-open={isOpen || undefined}
      onKeyDown={(event) => onKeyDown(event, keys)}
    >
      <ChoiceInput
        type="checkbox"
        aria-label={`Select ${title}`}
        checked={isSelected}
        onChange={() => actions.toggle(story)}
      />
      <div className={classes.text}>
        <div className={rowClasses.heading}>
          <h2 dir="auto">
            {link ? (
              <Anchor
                ref={opener}
                inherit
                c="inherit"
                href={link}
                title={link}
                target="_blank"
                rel="noopener noreferrer"
              >
                {title}
              </Anchor>
            ) : (
              title
            )}
          </h2>
          <Badges story={story} />
        </div>
        <Reasons story={story} />
        {summary && (
          <p className={classes.summary} dir="auto">
            {summary}
          </p>
        )}
        <div className={classes.facts}>
          {outlets.length > 0 && (
            <span>
              <DottedList items={[...outlets.slice(0, OUTLETS_SHOWN), more > 0 && `${more} more`]} />
            </span>
          )}
          <Ago date={story.date} now={now} />
          {story.markedBy && <span>Last changed by {story.markedBy}</span>}
          {(items.length > 1 || summary.length > SURELY_SHOWN) && (
            <TextButton inherit c="var(--wf-accent)" aria-expanded={isOpen} onClick={keys.e}>
              {items.length > 1 ? counted(items.length, 'headline') : isOpen ? 'Less' : 'More'}
            </TextButton>
          )}
          {isOpen && items.length > 1 && (
            <TextButton inherit c="var(--wf-accent)" onClick={keys.p}>
              Split…
            </TextButton>
          )}
          {entities.length > 0 && (
            <span className={classes.entities}>
              {entities.map((entity) => (
                <EntityLink key={`${entity.type} ${entity.value}`} entity={entity} chip />
              ))}
            </span>
          )}
        </div>
        {isOpen && items.length > 1 && <Headlines story={story} now={now} />}
      </div>
      <div className={classes.actions}>
        <MarkButtons stories={[story]} mark={actions.mark} />
        <IconButton
          icon={IconVolumeOff}
          iconSize={15}
          size={30}
          label="Mute…"
          title="Mute a term or a source (m)"
          onClick={keys.m}
        />
        <AddToBrief compact subject={{ kind: 'story', id }} />
        <WriteAboutStory ref={writer} storyId={id} />
      </div>
    </li>
  );
}
